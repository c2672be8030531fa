async function load(url) {
  const response = await fetch(url);
  const body = await (await response).text();
  const [a, b] = await Promise.all([
    one(), two()
  ]);
  (await open()).close();
  for await (const chunk of stream) consume(chunk);
  return await (a || b);
}

function* count(limit) {
  yield;
  yield (1);
  yield* others(limit);
  const reply = yield (
    limit + 1
  );
  use((yield reply) ? 1 : 2);
}

async function *pages()
{
  while (more) yield await next()
}
const empty = function * () {};
const worker = { async *run() {}, * keys() { yield 1 }, async stop() {} };
await ready;
