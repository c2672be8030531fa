#!/usr/bin/env lua
local a
local b, c
local d, e = 1, (2)
local late =
  compute()
local first,
      second = one(),
               two()
a, b = b, a
t.x, t[1], (t).y = nil, true, false
a = 1; b = 2;
local first_returned_value, second_returned_value, third_returned_value = split_result(received_data, separator_pattern)

--[[ A block comment
     over two lines. ]]
value
  = (((3)))
