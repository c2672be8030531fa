point: {x: 1, y: -2}
grid: [[1, 0], [0, 1]]
pairs: [left: 1, right: 2]
mixed: [a, {b: [c, d]}, [], 'e', "f",]
wide: [the first stop on the line, the second stop on the line, the last stop on the line]
broken: {
    name: ferry,
    stops: [quay, island],

    open: true
  }
below:
  [one, two, three]
