type Id = string | number;
type Padded = (string) | ((number));
type Direction =
  | "north"
  // rarely used
  | "south"
  | -1;
type Trailing = First |
  Second |
  undefined;
type Lone = | Only;
type Status = "pending" | "running" | "succeeded" | "failed" | "skipped" | null;
type Shape = { kind: "circle"; radius: number } | {
  kind: "square", side: number
};
type Both = Named & { id: Id } & (A | B);
type Stacked =
  & Readable
  & Writable;
type Mixed = (A & B) | (() => void) | (true | false)[];
let slot: Map<string, Entry | null> | undefined = undefined;
function accept(value:
  | ArrayBufferContents
  | ReadableStreamOfChunks
  | IterableCollectionOfChunks): void {}
