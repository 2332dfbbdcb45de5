// Finds CSS outside `@supports` that a browser in package.json's `browserslist` lacks.

// The page works without these.
const DECORATION = [
  "at-rules.media.forced-colors",
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.resize",
  "properties.scale",
  "properties.text-size-adjust",
  "properties.text-wrap",
];
// These work, but not in every respect: Safari draws a square outline round a rounded button, and
// lacks `align-content: start` only in a flex box, where `flex-start` does the same.
const PARTLY_SUPPORTED = ["properties.outline", "properties.align-content.flex_context.start_end"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: [...DECORATION, ...PARTLY_SUPPORTED] } }],
    "selector-nested-pattern": [/^$/, { message: "Chrome has nested rules from 112." }],
  },
};
