import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

// Smart TVs of 2020 have Chromium 68. Only these views, which no TV needs, may ask for more.
const MODERN = ["**/page/{remote,records,setup,competitions/phone}/**"];

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    ignores: MODERN,
    plugins: { compat, "es-x": esx },
    settings: {
      browsers: ["chrome 68"],
      polyfills: ["Array.flatMap", "Object.fromEntries"],
      "es-x": { aggressive: true },
    },
    rules: {
      "compat/compat": "error",
      ...esx.configs["flat/restrict-to-es2018"].rules,
      // Chromium 68 has these already.
      "es-x/no-dynamic-import": "off",
      "es-x/no-optional-catch-binding": "off",
      "es-x/no-string-prototype-trimstart-trimend": "off",
      // polyfills.js supplies these.
      "es-x/no-array-prototype-flat": "off",
      "es-x/no-object-fromentries": "off",
      // These take an array's `map` or `filter` for an iterator's.
      ...Object.fromEntries(
        Object.keys(esx.rules)
          .filter((name) => name.startsWith("no-iterator-prototype"))
          .map((name) => [`es-x/${name}`, "off"]),
      ),
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/(remote|records|setup|phone)/", message: "Load it with `import()`." }] },
      ],
    },
  },
  {
    files: ["**/too-old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
];
