import js from "@eslint/js";
import globals from "globals";

// Each of the page's folders imports only from those before it.
const LAYERS = [
  "text",
  "core",
  "match",
  "setup",
  "photo",
  "train",
  "camera",
  "replay",
  "tv",
  "phone",
  "tournament",
  "club",
  "channel",
  "screens",
];

const layer = (folder, index) => ({
  files: [`app/page/js/${folder}/*.js`],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: [{ regex: `^\\.\\./(${["main.js", ...LAYERS.slice(index + 1)].join("|")})` }] },
    ],
  },
});

export default [
  js.configs.recommended,
  { files: ["app/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/page/**"], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-var": "error" } },
  ...LAYERS.map(layer),
  // Syntax that a television of 2022 (Chromium 85) cannot parse. tests/page/browsers.test.js has the rest.
  {
    files: ["app/page/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
          "StaticBlock",
          "BinaryExpression > PrivateIdentifier",
          "Literal[regex.flags=/d/]",
        ].map((selector) => ({ selector, message: "An older television would show a blank page." })),
      ],
    },
  },
  // These run in any browser, before the modules.
  {
    files: ["app/page/js/old/*.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { Promise: "readonly" } },
    rules: { "no-var": "off" },
  },
];
