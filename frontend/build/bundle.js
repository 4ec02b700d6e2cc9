// The two kinds of bundle that Vite makes for us. Each returns its files, and writes nothing.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build, mergeConfig } from "vite";
import { target } from "./browsers.js";
import { icons } from "./icons.js";

export const root = fileURLToPath(new URL("..", import.meta.url));

const BOARD_OR_FRONT = /^(\w+)\/(?:boards\/(\w+)|(front)\/index)\.tsx?$/;

const inSrc = (file) => path.relative(path.join(root, "src"), file).replaceAll(path.sep, "/");

/** Left to itself, Vite would make some twenty small files for a board, and each costs a request. */
function chunkOf(id, graph) {
  const users = new Set([id]);
  for (const user of users) graph.getModuleInfo(user)?.importers.forEach((importer) => users.add(importer));
  const names = [...users].map(inSrc);
  if (names.includes("app.tsx") || names.includes("sdk/index.ts")) return "app";
  // One stylesheet for each folder, so that the order of its rules never depends on the pages visited.
  if (id.endsWith(".css")) return `${inSrc(id).split("/")[0]}-styles`;
  const [first, second] = names.map((name) => BOARD_OR_FRONT.exec(name)).filter(Boolean);
  if (!first || first[1] === "shell") return null;
  return `${first[1]}-${second ? "shared" : (first[2] ?? first[3])}`;
}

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
            groups: [{ name: chunkOf, debugName: "chunks", includeDependenciesRecursively: false }],
          },
        },
      },
    },
  });

/** NAME.js, and NAME.css if it has styles. They hold their pictures and fonts, and fetch nothing more. */
export const singleBundle = (name, entry, format = "iife", alias = {}) =>
  bundle({
    resolve: { alias },
    plugins: [icons({ inline: true })],
    build: {
      lib: { entry, name: "toadstool", formats: [format], fileName: () => `${name}.js`, cssFileName: name },
    },
  });

/** The scripts of downloaded replays: export-GAME-VARIANT for each of our boards, and export for other games. */
export function replayBundles() {
  const holding = (name, board) =>
    singleBundle(name, "src/export.tsx", "iife", { "bundled-board": path.join(root, "src", board) });
  const ours = fs.readdirSync(path.join(root, "src"), { recursive: true }).flatMap((file) => {
    const [, game, variant] = BOARD_OR_FRONT.exec(file.replaceAll(path.sep, "/")) ?? [];
    return variant && game !== "shell" ? [holding(`export-${game}-${variant}`, file)] : [];
  });
  return [holding("export", "shell/boards/plain.tsx"), ...ours];
}
