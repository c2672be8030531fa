const none = [], blank = [
];
const holes = [, 1, , 2, ,];
const mixed = [(1), "two", ((three)), ...rest,];
const primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59,
  61, 67, -71, +73];
const matrix = [[1, 0, 0], [0, 1, 0],
                [0, 0, 1]];
const records = [{ id: 1, on: true }, {
  id: 2, on: false
}];
const steps = [
  // order matters here
  prepare,

  execute,
  finish
];
const directions = ["north", "north-east", "east", "south-east", "south", "west"];
;[a, b] = [b, a]
draw([
  x, y
], []);
