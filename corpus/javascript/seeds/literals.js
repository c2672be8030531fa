const quotes = ['single', "double", 'it\'s', "say \"hi\"", '', "\u00e9\n\x41"];
const greeting = "héllo wörld" + '日本語のテキスト' + "🙂";
const continued = "first \
second";
const numbers = [0XFF, 0b11, 0o17, 1E3, .5, 5., 1.50, 1e+10];
const constants = [true, false, null, undefined];
const pattern = /^[a-z/]+\/(\d*)$/ig, plain = /x/;
/\s+/.test(text) && a / b / c;

const empty = ``;
const simple = `sum: ${a + b}, ${ (name) }\t`;
const lines = `first
  ${items.map((item) => `<${item}>`).join("")}
last ${
  condition ? yes : no
}`;
const wide = `${protocol}://${server.hostname}:${server.port}/${resource.path}`;
tag`a${1}b${{ key: 2 }}`;
String.raw
  `\d`;
describe(`one
two`, 3);
