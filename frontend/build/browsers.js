/** The oldest browsers that the app is built for. docs/frontend.md states them, and eslint.config.js holds us to them. */
export const OLDEST = { chrome: "111", edge: "111", firefox: "128", safari: "16.4", ios: "16.4" };

export const target = Object.entries(OLDEST).map((browser) => browser.join(""));
