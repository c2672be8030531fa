name: endings
kept: |+
  a line

sizes: [1, 2, 3, 5, 8, 13]
stripped: |-
  a line
limits: { low: 0, high: 9, step: 3 }
nested:
  depth: 2
  folded: >1+
    set in
  last: true
