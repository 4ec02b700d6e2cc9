// The build lowers syntax to the browsers in build/browsers.js, but cannot add what they lack. They have all
// that was Baseline in 2022, so anything newer is an error until it is looked up and listed here.
import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";
import { boundaries } from "./build/boundaries.js";

const available = 2022;

export default [
  { ignores: ["static/", "src/wire.d.ts"] },
  ...boundaries,
  {
    files: ["src/**/*.{ts,tsx}"],
    languageOptions: { parser, parserOptions: { project: true } },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
          ignoreFeatures: [
            // The oldest browsers have as much of these as the app uses.
            ...["array-by-copy", "constructed-stylesheets", "execcommand", "intl-segmenter"],
            ...["keyboard-events", "user-activation", "web-audio"],
            // The app asks before it uses these.
            ...["fullscreen", "notifications", "screen-wake-lock"],
          ],
        },
      ],
    },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    languageOptions: { tolerant: true },
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available,
          // The oldest browsers have these, or the build lowers them.
          allowAtRules: ["container"],
          allowFunctions: ["color-mix", "light-dark"],
          allowSelectors: ["dir", "has", "nesting"],
          allowUnits: ["cqh", "cqi", "cqw"],
          allowProperties: [
            ...[
              "accent-color",
              "container",
              "container-type",
              "hyphens",
              "mask-image",
              "outline",
              "user-select",
            ],
            // Without these, the app only looks a little plainer.
            ...["forced-color-adjust", "overflow-clip-margin", "scrollbar-color", "scrollbar-width"],
            ...["contain-intrinsic-height", "content-visibility", "text-size-adjust", "text-wrap"],
          ],
        },
      ],
    },
  },
];
