? plain
: value
? lonely
? [north, east]
: heading
? { row: 1, seat: 2 }
: [taken, paid]
?
  - left
  - right
:
  - pair
? "a key that
  spans lines"
:
  inner: 1
[in, flow]: implicit
flow: { ? asked : answered, ? [far, off] : near }
