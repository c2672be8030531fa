class Words {
  get; set; static; async;
  *values() {}
  static static() {}
  static async *#drain() {}
  static get #size() { return 0 }
  static set #size(v) {}
  get [key]() {}
  set "two words"([a, b] = []) {}
  async get() {}
  0() {}
  1.5 = 2;
  static {}
  static [a + b];
  in = 1;
  ["c"] = 3;
  ;
  peek(o) { return o?.#size + this.#drain?.().length }
}
class Quoted { 'a' = 1; 'b'() {} }
class Void extends null {}
class Picked extends (a ? B : C) {}
class Either extends (A ?? B) { ; }
class Late extends (await base) {}
class Twice extends class {} {}
class Made extends (new Meta) { m() { super[key] = super.m?.() } }
class Plain extends ({}).constructor {}
module.exports.Reader = class extends streams.internal.AbstractBufferedReader {};
(class {}).name;
export default class extends Base {}
