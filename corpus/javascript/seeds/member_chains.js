const names = users.filter((u) => u.active).map((u) => u.name).sort().join(", ");
const short = list.slice(1).pop();
fetch(address)
  .then(response => response.json())
  .then(function (data) { show(data) })
  // a failure is only logged
  .catch(report)
  .finally(() => {});
builder.
  width(10).
  height(20);
this.server.routes[0].handlers["get"].push(handler);
application.settings.network.proxy.credentials.storage.location.directory = dir;
grid[row][
  column + 1
] = (cells)[(index)];
user?.profile?.["home page"]?.(1);
(user?.profile).name;
cache
  ?.get(key)
  ?.value;
(a || b).run();
(1).toFixed(2);
[1, 2].forEach(print);
({}).toString.call(value);
expect(screen.find("button").first().text()).toEqual("save the current draft");
