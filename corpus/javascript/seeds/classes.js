class Empty {}
class Spaced extends Empty
{
}

/** A counter with a private total. */
class Counter extends (Base) {
  static zero = 0;
  #total = 0
  label;
  "quoted name" = true;
  [computed] = () => {};
  static { setup(this) }

  constructor(start, step = 1) {
    super(start);
    this.#total = (start);
  }
  get total() { return this.#total }
  set total(value)
  {
    this.#total = value;
  };
  static async create(
    options
  ) {}
  *[Symbol.iterator]() { yield* super.items() }
  #reset() {}
}

const Mixed = class extends mix(First, Second) {};
const Named = class Inner { run() {} };
class PersistentConnectionManager extends networking.AbstractConnectionManager {}
new (class {})();
