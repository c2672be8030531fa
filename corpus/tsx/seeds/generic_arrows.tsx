const same = <T,>(value: T) => value;
const bounded = <T extends object>(value: T): T => value;
const loose = <T extends unknown>(value: T) => <Show value={value} />;
const two = <K, V>(key: K, value: V) => [key, value] as const;
const preset = <T = string,>(value?: T) => value;
const fixed = <const T,>(value: T) => value;
const later = async <T,>(task: Promise<T>) => <Done result={await task} />;
type Render = <T>(item: T) => JSX.Element;
function plain<T>(value: T) { return <>{value}</>; }
