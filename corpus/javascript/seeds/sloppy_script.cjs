with (Math) x = max(a, b);
with (a, b) { c() }
with (a);
var mode = 0755, odd = 089, bell = '\7';
var yield, await, static, package;
delete x;
if (a) function inBranch() {}
named: function labelled() {}
(let)[0] = 1;
for ((let).a of list);
function args() { arguments = eval = 1 }
if (require.main !== module) return;
