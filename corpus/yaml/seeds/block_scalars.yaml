title: Notes on a greenhouse
script: |
  open the vents
    if it is warm

  close them at dusk
rows: [beans, peas, chard, leeks]
summary: >-
  The east bed drains
  more slowly.

  Water it less.
beds: { east: 4, west: 6, middle: 2 }
margin: |2 # counted from the key
    two more spaces
  and none
tools:
  - trowel
  - >
    a long
    hose
  - twine
done: false
