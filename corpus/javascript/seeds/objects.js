const none = {};
const blank = {
};
const point = { x: 1, y: (2), };
const tall = {
  x: 1, y: 2 };
const leading = { first: 1
                , second: 2
                };
const settings = {
  name, // shorthand
  "content-type": "text/plain",
  'simple': true,
  404: false,
  [prefix + "key"]: null,

  ...defaults,
  ...(extra && { extra }),
  nested: { inner: { list: [] } },
  description:
    "a rather long piece of text that does not fit next to its property name",
  method(a, b) { return a },
  get size() { return 0; },
  set size(v) {},
  callback: function () {},
  arrow: () => ({}),
};
const margins = { top: 100, right: 200, bottom: 300, left: 400, unit: "points" };
