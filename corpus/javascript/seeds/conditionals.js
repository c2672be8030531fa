if (ready) start();
if ((ready)) { start() } else { wait() }
if (a) {} else {}
if (a);
else b();
if (low)
  raise();
else if (high)
  lower();
else
  hold();

if (value)
{
  keep(value);
}
// nothing was found
else
{
  drop();
}
if (
  request.isAuthenticated &&
  (request.method === "GET" || request.method === "HEAD")
) { serve() }
if ((match = pattern.exec(text))) if (match[1]) use(match); else skip();

switch (kind) {}
switch ((kind))
{
  case 1: case (2):
    one();
    // falls through
  case "three": { two(); break }

  default:
    other();
  case last:
}
