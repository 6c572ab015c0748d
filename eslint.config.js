import js from "@eslint/js";
import globals from "globals";

// Each of the page's folders imports only from those before it.
const LAYERS = [
  "text",
  "core",
  "match",
  "photo",
  "camera",
  "replay",
  "tv",
  "phone",
  "tournament",
  "club",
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
];
