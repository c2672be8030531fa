#!/usr/bin/env node
var seen: Set<string> = new Set, total = 0;
outer: for (let i: number = 0; i < 10; i++, total += 2) {
  for (const key in (table as object)) if (!key) continue outer;
  for (const row of rows!)
  {
    break;
  }
}
while ((busy as boolean));
do { step<number>() } while (/^a+$/i.test(text))

if (typeof value === "string" &&
    (value as string).length > 0) { keep(value) }
else if (other!) {}
else
  drop();

switch (shape.kind as Kind) {
  case Kind.Round: case (Kind.Flat):
    debugger;
  default: { break }
}

try { risky() }
catch (error: unknown) {
  throw (error as Error);
} finally {}
