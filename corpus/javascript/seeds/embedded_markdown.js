const help = markdown`
  Usage
  =====

  Run \`tide --help\` for *all* the __options__.

  * first
  * second
      + nested

  1) one
  1) two

  | Port | Depth |
  |--|--:|
  | Brest | 7.5 |

  ~~~js
  start( 1 )
  ~~~

  > See [the guide](http://example.org 'Guide').
`;
md`# Title`;
md`Hello, ${name}`;
const rows = sql`SELECT *  FROM ports WHERE id = ${ id }`;
const nested = `a${`b${c}`}${""}\${d}$${e}\`${function () {}}`;
