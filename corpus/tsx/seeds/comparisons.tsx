const less = a < b ? <Low /> : <High />;
const between = <p>{low < value && value > high}</p>;
const call = measure<Size>(<Box />);
const bound = Table<Row>;
const shifted = <Bar width={bits >> 1} tall={rows >= limit} />;
const made = new Portal<Props>(<div />, target);
