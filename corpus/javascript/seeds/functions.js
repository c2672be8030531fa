/**
 * Adds two numbers.
 * @param {number} a
 * @returns {number}
 */
function add(a, b = 0) { return (a + b); }

function nothing() {}
function spaced ( )
{
}
function wide(sourceDirectory, targetDirectory, overwriteExisting, ...patterns) {
  return;
}
function broken(
  first,
  second,
) {
  return (
    first &&
    second
  );
}
function hugged({ id, tags = [] }) { return ((id)) }
function pair() { return a(), b() }
const anonymous = function () { return new.target };
const named = function again(n) {
  "use strict";
  if (n) return again(n - 1)
  throw (new RangeError("done"))
};
