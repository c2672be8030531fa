const identity = x => x;
const noop = () => {};
const make = (id) => ({ id });
const both = (a, b,) => (a, b);
const assign = (v) => (current = v);
const choose = (v) => v ? 1 : 0;
const wrapped = ((v) => ((v + 1)));
const below = (value) =>
  transform(value);
const curried = a => b => c => a + b + c;
const middleware = (store) =>
  (next) =>
    async (action) => {
      return next(action)
    };
const summarize = async ({ title, body }, [first], limit = 10) => title + body;
const listed = (
  first,
  ...others
) => [first, ...others];
const lazy = fallback || (() => null);
items.map(item => (
  item.weight * item.quantity
));
items.reduce((accumulatedTotal, currentItem) => accumulatedTotal + currentItem, 0);
promise.then(async x => await x, () => `none`);
