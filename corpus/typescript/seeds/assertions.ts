const text = value as string;
const twice = (value as unknown) as Item[];
const old = <number>value, older = <Item>({ id: 1 });
const length = (<string>(value)).length + ((other as Text)).length;
const settings = {
  mode: "fast",
} as Settings;
const element = document.querySelector(".toolbar-button") as HTMLButtonElement;
const below = (
  first ||
  second
) as
  | Left
  | Right;
(target as any).field = 1;
(counter as number)++;
node!.parent!.children![0]!;
(map.get(key))!.run()!;
(a ? b : c)!;
user?.profile!.name;
let later!: number;
use(-(n as number), !(flag as boolean), ...(list as []));
