rows: cells: for (;;) continue rows;
a: b: c: { break b }
