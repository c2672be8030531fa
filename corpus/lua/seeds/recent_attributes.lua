local a <const>, b <close>, c = 1, nil
local d<const> = ~~a ~ ~1
local e = (a << 1) >> 2 & (3 | 4) // -(5 // 6)
local f = (~a) ^ 2 .. (a ~ 1) ~= (a ~= 1)
local g = { 0x.8, 0xA., 0x1P-2, 0xa.bp+3, '\u{10FFFF}\x7f\z  ' }
local function h(...) ::top:: ::next:: goto top end
while a do goto skip; ::skip:: end
repeat goto out; local i <close> = nil until true
if a then goto out else return end
::out::
return;
