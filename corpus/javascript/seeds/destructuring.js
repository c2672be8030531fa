const { a, b: renamed, c = 1, d: other = 2, ...others } = source;
const {} = source, [] = list;
let [first, , third = 3, [inner], ...tail] = list;
var {
  position: { x, y },
  [key]: dynamic,
  "odd name": odd,
} = (shape);
const { requestTimeout, maximumRetries, backoffFactor } = this.options.network;
let pending,
    finished = false
  , result;
var late =
  compute();
({ left, right = {} } = tree);
[target.one, target["two"]] = pair;
for (const [k, { value }] of entries) use(k, value);

function draw({
  width = 10,
  style: { color } = {}
} = {}, [dx, dy] = [0, 0]) {}
