'use client';
"use strict"

'it\'s escaped';
'has "double" quotes';
'';
("not a directive");

function only() { 'use strict' }
function two() {
  "use asm"; 'use strict';

  return;
}
function wrapped() { ('use strict'); }
function late() { ; "use strict" }
const action = async () => { "use server"; save() };
const holder = { method() { 'use memo' } };
{ 'in a block' }
`a template`;
-1;
+a;
[a].pop();
/a/.test(b);
