local a = b;
(a).c = 1;
("x"):rep(2);
({ 1 })[1] = (function() end)
a.b["c"].d:e "f":g { h }:i [[j]]
a { } { } '' ""
a[ [=[k]=] ] = { [ [[l]] ] = 1, [ ([[m]]) ] = 2, [ o .. [[n]] ] = 3 }
a(({}), ("s"), (...), (f()))
a((...))
a({ 1 }).b("c").d = nil
a = { (f()), (...); (g "s") }
a = #{ 1 } + #"s" + (1).x + (nil)()
for _ in (f()) do (g)() end
repeat local z = a; (z)() until z;
if a then (b)() else end
return (f()), (...);
