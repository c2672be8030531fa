local none, blank = {}, {
}
local list = { 1, (2), ((3)), }
local semis = { a = 1; b = 2; }
local tall = {
  x = 1, y = 2 }
local leading = { first = 1
                , second = 2
                }
local settings = {
  name = "demo", -- shown in the title
  ["content-type"] = 'text/plain',
  [1 + 1] = false,

  nested = { inner = { {}, { true } } },
  description =
    "placed on the line below its key",
  run = function(self) return self end,
  stop = function()
  end,
  unpack(rest)
}
local margins = { top = 100, right = 200, bottom = 300, left = 400, unit = "points", collapse = true, mirrored = false }
return { list = list,
  settings }
