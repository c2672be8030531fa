describe("the queue", function () {
  beforeEach(async(() => { reset() }));
  beforeEach(inject(($http, $rootScope) => { flush($http) }));
  it("drops the oldest entry when it is full and another one arrives", (done) => {
    done();
  }, 5000);
  it.only(`handles ${count} entries without ever calling the slow path`, () => {});
  it("waits", fakeAsync(() => { tick() }));
  test.skip("is short", () => expect(a).not.toBe(b));
  test.todo("later");
  xit("takes two", (t, done) => {});
});
test.each([[1, 2], [3, 4]])("adds %i", (a, b) => {});
describe.each`
  a|b|expected
  ${1}|${[2, 3]}|${"größe"}
  ${100} | ${{ x: 1 }} | ${null}
`("$a and $b", ({ a, b }) => {});
define(["jquery", "lib/events", "lib/storage", "lib/views"], function ($, events) {});
define("name", [], () => ({}));
require(["a", "b"], (a, b) => {});
