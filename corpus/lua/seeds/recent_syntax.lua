local limit <const> = 10
local file <close>, mode < const > = open("data"), "r"
local half = limit // 2
local bits = (a & b) | (~c ~ d) << 2 >> (1)
local mask = first_flag |
  second_flag
  | third_flag
local text = "\u{48}\x41\z
   continued"
local float = 0x1.8p1
;;
for i = 1, limit do
  if i % 2 == 0 then goto continue end
  use(i)
  ::continue::
end
:: again ::
do goto again; end
