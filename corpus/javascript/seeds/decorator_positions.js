@a.b.c @d() @e.f(1) class Many extends Base {
  @dec #secret = 1;
  @dec static #count;
  @dec [computed]() {}
  @dec *items() {}
  @dec static async load() {}
  @dec set size(v) {}
  @dec "quoted";
  @one
  @two both = () => {};

  @when((x) => x.ready, { once: true }) @log() start() {}
}
use(@dec class Named {}, [@dec class { @dec m() {} }]);
(@dec class {}).name;
const make = () => @dec class extends (@dec class {}) {};
export default @dec class {}
