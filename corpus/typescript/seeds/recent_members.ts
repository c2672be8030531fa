class Cell {
  accessor value = 1;
  private accessor label: string;
  accessor #own: T;
  @tracked accessor [key]: T = init();
  accessor "quoted"!: T;
}
async function copy() {
  using source = open<File>("in");
  await using target = create() as Sink;
}
