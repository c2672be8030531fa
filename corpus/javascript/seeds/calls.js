start();
start( );
send(first, second,);
send((first), ((second)), ...rest);
send(
  first, second
);
send(first,
     second);
register(primaryConnectionHandler, secondaryConnectionHandler, retryCount, 10);
register(primaryConnectionHandler, secondaryConnectionHandler, retryCounter, 100);

// callbacks in the first and the last place
setTimeout(function () { tick() }, 500);
listen("close", (event) => {
  release(event);
});
configure(target, {
  depth: 2 }, );
useEffect(() => { refresh(id) }, [id]);
compose((a) => a + 1, (b) => b * 2);
it("keeps the order of entries when the same key is added twice", async () => {
  await check();
});
curry(1)(2)
  (3);
(function () {})();
(function named() { return 1 }());
(() => {})();
new Queue;
new Queue();
new (pick())(1, [2]);
new lib.Buffer(
  size,
).fill(0);
const path = require("path");
