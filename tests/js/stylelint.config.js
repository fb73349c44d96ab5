// Smart TVs of 2020 have Chromium 68. Only the sheets that no TV needs may ask for more.

export default {
  ignoreFiles: ["remote", "sheets", "new-game", "scores", "records"].map(
    (name) => `../../**/styles/${name}.css`,
  ),
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: ["chrome 68"],
        ignorePartialSupport: true,
        // The first mistakes `minmax()` for `max()`. A TV does no worse for lack of the others.
        ignore: ["css-math-functions", "css-focus-visible", "prefers-reduced-motion"],
      },
    ],
    // The plugin misses these.
    "function-disallowed-list": ["min", "max", "clamp", "color-mix"],
    "property-disallowed-list": [
      /^inset/,
      /-(inline|block)/,
      "aspect-ratio",
      "translate",
      "rotate",
      "scale",
    ],
    "selector-pseudo-class-disallowed-list": ["is", "where", "has"],
    "unit-disallowed-list": [/^([dsl]v|cq)/, "lh"],
    "media-feature-range-notation": "prefix",
  },
  overrides: [{ files: ["../../**/games/*.css"], defaultSeverity: "warning" }],
};
