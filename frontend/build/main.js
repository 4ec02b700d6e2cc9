// Builds static/toadstool/. Old files stay, because open tabs and running servers may still ask for them.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import esbuild from "esbuild";
import { lowerStyles, target } from "./browsers.js";
import { icons } from "./icons.js";
import { notices } from "./notices.js";
import { publishPictures } from "./pictures.js";
import { buildWithLazyStyles } from "./styles.js";
import { publish } from "./write.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const LOGO = "src/sdk/ui/logo.svg";

const common = {
  absWorkingDir: root,
  outdir: "static/toadstool",
  bundle: true,
  minify: true,
  write: false,
  target,
  logLevel: "warning",
};

const app = {
  ...common,
  entryPoints: { app: "src/app.tsx" },
  format: "esm",
  splitting: true,
  publicPath: "/static/toadstool",
  chunkNames: "chunks/[name]-[hash]",
  assetNames: "assets/[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "file" },
  plugins: [icons({ inline: false }), lowerStyles],
};

// Classic scripts that fetch nothing more.
const standalone = {
  ...common,
  entryPoints: {
    theme: "src/theme.ts",
    export: "src/export.tsx",
    notifier: "src/notifier.js",
    ...adminEntries(),
  },
  format: "iife",
  loader: { ".woff2": "dataurl", ".svg": "dataurl" },
  plugins: [icons({ inline: true }), lowerStyles],
};

/** src/GAME/admin-NAME.tsx becomes GAME-NAME.js and GAME-NAME.css. */
function adminEntries() {
  const entries = {};
  for (const file of fs.readdirSync(path.join(root, "src"), { recursive: true })) {
    const match = /^(\w+)[\\/]admin-([\w-]+)\.tsx?$/.exec(file);
    if (match) entries[`${match[1]}-${match[2]}`] = path.join("src", file);
  }
  return entries;
}

try {
  const [split, whole] = await Promise.all([buildWithLazyStyles(app), esbuild.build(standalone)]);
  const files = [...split, ...whole.outputFiles];
  // Longest path first puts chunks and assets in place before the entries that name them.
  files.sort((a, b) => b.path.length - a.path.length);
  for (const file of files) publish(file.path, file.contents);
  publish(path.join(root, common.outdir, "favicon.svg"), fs.readFileSync(path.join(root, LOGO)));
  publish(path.join(root, common.outdir, "licences.txt"), notices(root));
  await publishPictures(common);
} catch (error) {
  if (!error.errors) throw error;
  process.exitCode = 1; // esbuild has printed them
}
