const sign = n < 0 ? -1 : 1;
const size = (n > 100) ? ("large") : ((n > 10) ? "medium" : "small");
const message = failed
  ? describeFailure(result)
  : describeSuccess(result);
const unit = seconds < 60 ? "second" :
  seconds < 3600 ? "minute" :
  "hour";
const handler = usesLegacyInterface ? createLegacyHandler(config) : plainHandler;
const nested = outer ? inner ? 1 : 2 : 3;
const shape = compact ? { rows: 1 } : [
  1, 2,
];
(ready ? start : wait)();
(left ? one : other).value = undefined;
run(quiet ? null : (line) => print(line), ...(extra ? [extra] : []));
const test = (a ? b : c) ? d : e;

function choose(list) {
  return list.length === 0 && !list.allowsEmptyResults
    ? createPlaceholderEntry()
    : list[0];
}
