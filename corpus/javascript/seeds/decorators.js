@sealed class Plain {}

@register("panel")
@lib.traced
class Panel {
  @observable value = 1;
  @first @second() static shared;
  @bound
  handle(event) {}
  @throttle({
    wait: 100,
  }) get size() { return 0 }
}

export @sealed class After {}
@sealed export class Before {}
const Inline = @sealed class {};
