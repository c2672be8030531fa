app.use((req) => (res) => (next) => { next(res) });
const thunk = ({ id }) => async (dispatch, getState) => ([first]) => ({ id });
const pick = (sourceCollection) => (selectedKey) => (fallbackValue) => a ? b : c;
((a) => (b) => a + b)(1)(2);
(async () => { await run() })().catch(log);
(() => {}).length;
(() => {}) ? a : b;
new (() => Thing)();
on(() => ({}).x, () => ({} = y), () => (a, b), () => void run());
on(async => async, async async => 1, (...all) => [], ({}) => {}, ([]) => ``);
on(() => function () {}, () => class {}, (a = () => {}) => a);
rows.map((row) => row.isHighlighted ? renderHighlighted(row) : renderPlain(row));
rows.forEach(({ identifier, description, quantity, unitPrice, discount }) => {});
const text = () => `one
two`;
const neither = test ? () => a : async () => b;
export default (a) => (b) => (c) => {};
