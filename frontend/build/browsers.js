import { transform } from "lightningcss";

/** The oldest browsers that the app is built for. docs/frontend.md states them, and compat.js holds us to them. */
export const OLDEST = { chrome: "111", edge: "111", firefox: "128", safari: "16.4", safari_ios: "16.4" };

const named = (ios) => Object.entries(OLDEST).map(([name, v]) => [name === "safari_ios" ? ios : name, v]);

/** For esbuild, which lowers the syntax of scripts. */
export const target = named("ios").map((browser) => browser.join(""));

const targets = Object.fromEntries(
  named("ios_saf").map(([name, version]) => {
    const [major, minor = 0] = version.split(".");
    return [name, (major << 16) | (minor << 8)];
  }),
);

/** esbuild lowers only some CSS: not light-dark(), for one. */
export const lower = (filename, code) => transform({ filename, code, minify: true, targets }).code;

export const lowerStyles = {
  name: "lower-styles",
  setup(build) {
    build.onEnd(({ outputFiles = [] }) => {
      for (const file of outputFiles.filter(({ path }) => path.endsWith(".css"))) {
        file.contents = lower(file.path, file.contents);
      }
    });
  },
};
