{ using a = open(); }
{ await using b = await open(), c = null; }
for (using d of files) read(d);
for (await using e of files) {}
for await (await using f of streams);
function scoped() { using lock = mutex.acquire(firstArgumentOfIt, secondArgumentOfIt); }
switch (kind) { case 1: { using g = h } }
const resource = { [Symbol.dispose]() {}, async [Symbol.asyncDispose]() {} };
const modifiers = /(?i:a)(?-i:b)/, twice = /(?<n>a)|(?<n>b)/;
