"use strict";
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-throw-literal": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
  // Some of their functions run in the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // The dashboard shows untrusted text, and must never parse it as HTML.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
        "TemplateElement[value.raw=/innerHTML/i]",
      ],
    },
  },
];
