type Copy<T> = { [K in keyof T]: T[K] };
type Loose<T> = {
  readonly [K in keyof T]?: (T[K]);
};
type Strict<T> = { -readonly [K in keyof T]-?: T[K]; };
type Added<T> = {
  +readonly [K in (keyof T)]+?:
    T[K] }
type Getters<T> = {
  [K in keyof T as `get${Capitalize<K & string>}`]: () => T[K]
};
type Flags = { [Name in "read" | "write" | "execute" | "administer"]: boolean };
type Route = `/${string}/é/${ Id }`;
type Keys = keyof typeof config.values;
type Element = (typeof list)[number]["name"];
type Deep = Settings[
  "network"
];
type Loaded = typeof import("./lazy");
