// Smart TVs of 2020 have Chromium 68. The other sheets are for views that no TV needs.
const FOR_TVS = "../../**/styles/{base,board,bracket,pictures,scoreboard,strip,turn,wall,games/*}.css";

const rules = {
  "plugin/no-unsupported-browser-features": [
    true,
    {
      browsers: ["chrome 68"],
      ignorePartialSupport: true,
      // The first two raise false alarms, so rules below stand in. A TV can do without the others.
      ignore: [
        "css-math-functions",
        "css-not-sel-list",
        "css-focus-visible",
        "prefers-reduced-motion",
      ],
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
  "selector-not-notation": "simple",
  "unit-disallowed-list": ["lh", "cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  "media-feature-range-notation": "prefix",
};

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {},
  overrides: [{ files: [FOR_TVS], rules }],
};
