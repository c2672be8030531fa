a = 2 ^ -3 ^ 2, (2 ^ 3) ^ 2, -2 ^ 2, (-2) ^ 2
a = (b .. c) .. d, b .. (c .. d), 1 .. -2, 1. .. .5
a = b - (c - d), b - -1, -(-b), -(-(-1)), b / (c * d)
a = not not b, not (not b), (not b) == c, not (b and c)
a = (b < c) == (d > e), b and (c or d), (b and c) or d
a = #b ^ 2, (#b) ^ 2, #(b .. c), -(#b)
a = (function() end)() or ({}).b or ("s"):len()
a = 0XA, 0xe+1, 1e+1, 00.10, 0xfE
a = '"', "'", '\'"', "\"'", '\\', "\\'", '\a\0\255'
