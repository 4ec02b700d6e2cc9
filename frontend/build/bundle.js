// The two kinds of bundle that Vite makes for us. Each returns its files, and writes nothing.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build, mergeConfig } from "vite";
import { target } from "./browsers.js";
import { icons } from "./icons.js";

export const root = fileURLToPath(new URL("..", import.meta.url));

const folderOf = (file) => path.relative(path.join(root, "src"), file).split(path.sep)[0];

async function bundle(config) {
  const common = {
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      target,
      write: false,
      reportCompressedSize: false,
      rolldownOptions: { checks: { bundlerTimings: false } },
    },
  };
  const [{ output }] = [await build(mergeConfig(common, config))].flat();
  return output.map(({ fileName, code, source }) => ({
    name: fileName,
    contents: Buffer.from(code ?? source),
  }));
}

/** The app, split at each import(). Every file's name has a hash in it, and manifest.json lists them. */
export const splitBundle = (entry) =>
  bundle({
    base: "/static/toadstool/",
    plugins: [icons({ inline: false })],
    build: {
      manifest: "manifest.json",
      // A small picture costs less inside the code that shows it than as a request of its own.
      assetsInlineLimit: 2048,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: entry,
        output: {
          codeSplitting: {
            groups: [
              { name: "app", tags: ["$initial"] },
              // One stylesheet for each folder, so that the order of its rules never depends on the pages visited.
              { name: folderOf, debugName: "styles", test: /\.css$/ },
            ],
          },
        },
      },
    },
  });

/** NAME.js, and NAME.css if it has styles. They hold their pictures and fonts, and fetch nothing more. */
export const singleBundle = (name, entry, format = "iife") =>
  bundle({
    plugins: [icons({ inline: true })],
    build: {
      lib: { entry, name: "toadstool", formats: [format], fileName: () => `${name}.js`, cssFileName: name },
    },
  });
