// A formatter of C that only drops spare blanks, with a branch for each of some tokens.
"use strict";

const TOKEN = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|\w+|[ \t]+|[^]/g;

function kindOf(token) {
  if (token.startsWith("/*") || token.startsWith("//")) return "comment";
  if (/^[ \t]/.test(token)) return "blank";
  switch (token) {
    case "?":
      return "choice";
    case "sizeof":
      return "size";
    case "[":
      return "index";
    case "\n":
      return "break";
    default:
      return "code";
  }
}

function neverCalled(tokens) {
  for (const token of tokens) {
    if (token === "") return true;
  }
  return false;
}

function printComment(comment, before) {
  // FAULT
  return before === "" ? comment : `${comment}`;
}

function format(text) {
  let output = "";
  let before = "";
  for (const token of text.match(TOKEN) ?? []) {
    const kind = kindOf(token);
    if (kind === "comment") output += printComment(token, before);
    else if (kind === "blank") output += /[^ \n]$/.test(output) ? " " : "";
    else output += token;
    if (!["comment", "blank", "break"].includes(kind)) before = token;
  }
  return output.replace(/ $/gm, "");
}

module.exports = { format, neverCalled };
if (require.main === module) process.stdout.write(format(require("node:fs").readFileSync(0, "utf8")));
