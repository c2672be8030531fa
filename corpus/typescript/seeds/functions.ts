function nothing(): void {}
function add(a: number, b: number = 0, c?: number): number { return (a + b) }

/**
 * Accepts either form.
 * @param value the input
 */
export function parse(value: string): Tree;
export function parse(value: Buffer,
                      encoding: string): Tree
export function parse(value: any, ...rest: unknown[])
  : Tree
{
  return ((build(value)));
}

function isText(value: unknown): value is string { return true }
function check(
  value: unknown,
): asserts value is Item {}
function draw({ width = 1, style: s, depth: d = 2, ...more }: {
  width?: number; style: Style
}): { ok: boolean } { return { ok: false, width } }
async function copyTree(sourcePath: string, targetPath: string): Promise<void> {
  await (copy(sourcePath));
}
function* count(this: Counter): Generator<number> { yield 1; yield* rest }
const inner = function <T>(x: T) { return new.target }, gen = function* () {};
