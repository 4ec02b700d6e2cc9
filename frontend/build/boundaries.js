// ESLint's rules for which folder of src/ may import which. docs/frontend.md gives the reasons.

const GAMES = "{spilled,festival}";
const DEEPEST = 5;

// Preact's ids repeat in each tree that is mounted, so they would collide with the page's.
const preactIds = { name: "preact/hooks", importNames: ["useId"], message: "Use the sdk's useId." };

/** `no-restricted-imports` does not see import(), so the same pattern is given to two rules. */
const forbid = (files, regex, message, paths = []) => ({
  files: [`src/${files}.{ts,tsx}`],
  rules: {
    "no-restricted-imports": ["error", { patterns: [{ regex, message }], paths }],
    "no-restricted-syntax": [
      "error",
      { selector: `ImportExpression[source.value=/${regex.replaceAll("/", "\\u002F")}/]`, message },
    ],
  },
});

export const boundaries = [
  // An import leaves a game's folder when it climbs one level more than its file is deep.
  ...Array.from({ length: DEEPEST }, (_, depth) =>
    forbid(
      `${GAMES}/${"*/".repeat(depth)}*`,
      `^(\\.\\./){${depth + 1}}(?!sdk(/Poster)?$)`,
      "A game imports only its own files, libraries and the sdk.",
      [preactIds],
    ),
  ),
  forbid(
    "sdk/**/*",
    "\\.\\./(shell|gatherings|spilled|festival|boards|fronts)(/|$)",
    "The sdk imports neither the shell nor a game.",
    [preactIds],
  ),
  forbid(
    "{shell,gatherings}/**/*",
    "\\.\\./(spilled|festival)(/|$)",
    "The shell names no game. It reaches them through boards.ts and fronts.ts.",
  ),
];
