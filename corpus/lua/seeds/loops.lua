for i = 1, 10 do use(i) end
for i = (#list), 1, -1 do end
for position = first,
    last,
    step
do
  visit(position)
end
for key, value in pairs(map) do
  if not value then break end
end
for _, name in ipairs({
  "one", "two",
}) do print(name) end
for k,
    v in next, (map), nil do
end
while true do break end
while (attempts > 0
  and not connected)
do
  attempts = attempts - 1;
end
repeat until done
repeat
  local line = read() -- nil at the end
until (line == nil) or
  line == ""
do end
do local scoped = 1 end
