for (;;) { break }
for (let i = 0, n = list.length; i < n; i++, n--) visit(i);
for (i = 0; (i < 3); ) ;
for (
  let position = startingPosition;
  position < endingPosition;
  position += stride
) {}
for (var key in table)
  if (!key) continue;
for (item of (items))
{
  use(item);
}
for (const entry of collectEntries(primarySource, secondarySource, true)) add();
while (busy());
while ((node = node.next)) { count++ }
while (remainingAttempts > 0 &&
       !connection.isOpen) {
}
do step(); while (more)
do {
  step();
}
while ((more));

outer: for (const row of rows) {
  inner:
  while (row) {
    if (skip) continue outer;
    break inner;
  }
}
