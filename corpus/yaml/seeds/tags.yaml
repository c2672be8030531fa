text: !!str 123
number: !!float "1"
local: !celsius 21
bare: ! 12
verbatim: !<tag:example.com,2026:id> x7
both: !unit &metre m
reversed: &second !unit s
!key tagged: value
colours: !!set
  ? red
  ? green
steps: !!omap
  - sift: 1
  - fold: 2
joined: !Join [",", [!Ref left, !Ref right]]
