type Row = [
  | "a first alternative that is long" | "a second alternative that is long" | 3,
  Other
];
type Many = Array<FirstAlternativeType | SecondAlternativeType | ThirdAlternative>;
type List = (FirstAlternativeType | SecondAlternativeType | ThirdAlternativeType)[];
type Props = BaseProperties & { a: 1 } & ThemeProperties & LayoutProperties & { b: 2 };
type Maybe = { identifier: string; description: string; quantity: number } | null;
type Action =
  /** Adds one. */
  | { type: "add" }
    /**
   * Removes one.
      */
  | { type: "remove" };
type Pair<FirstParameter extends object, SecondParameter = FirstParameter> = [];
const View: React.FunctionComponent<ViewProperties & Themed> = ({ a, b }) => {};
function load(): Promise<{ rows: Row[]; total: number } | FailedRequest | undefined> {}
