local quotes = { 'single', "double", 'it\'s', 'say "hi"', "", "\65\t\\" }
local greeting = "héllo wörld" .. '日本語のテキスト'
local continued = "first \
second"
local numbers = { 0xFF, 1e3, 1E-3, .5, 5., 3.0 }
local block = [[
first
  second
]]
local level = [==[ holds ]] inside ]==]
render([[
text
]], 2)
local joined = 1 .. 2 .. [[x]]
local size = ([[abc]]):len()
--[==[ a comment with a level ]==]
return (quotes)
