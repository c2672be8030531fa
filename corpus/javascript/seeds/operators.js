let sum = a + b * c - d / e % f;
sum = (a + b) * ((c)) ** -d;
sum = (a * b) + (c << 2 | d & 1 ^ e >>> 3);
const total = openingBalanceOfAccount +
  interestEarnedThisYear -
  feesChargedThisYear * numberOfMonths;
const allowed = user.isActive
  && (user.isOwner || user.isEditor)
  && !(user.isLocked);
const fallback = (
  primary ?? (secondary || {})
);
const options = providedOptions && providedOptions.enabled && { verbose: true };
ok = a === b != (c <= d);
ok = !(key in table) && !!(item instanceof Node);
kind = typeof (value) == "undefined";
delete table[key], void 0;
i++, --j;
n = - -n + +m - (~k);
n = (-2) ** 2;
x = (first(), second());
x = y = z = null;
count += 1; mask >>>= 2;
label ||= "none"; cache ??=
  new Map();
flag = !(
  firstConditionToBeChecked || secondConditionToBeChecked || thirdCondition
);
