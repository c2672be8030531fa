type None = [];
type Pair = [string, (number),];
type Optional = [first: string, second?: number, ...rest: boolean[]];
type Short = [string, number?, ...Others];
type Tall = [
  Header, // always present
  Body
];
type Frozen = readonly string[];
type Grid = (readonly (number)[])[][];
type Columns = [IdentifierColumn, DescriptionColumn, QuantityColumn, PriceColumn];
const origin: [x: number,
               y: number] = [0, 0];
let [head, , ...tail]: Array<{ id: bigint }> = [];
const sizes = [1, 2,
  3] as const;
