// Builds static/toadstool/. Old files stay, because open tabs and running servers may still ask for them.
import fs from "node:fs";
import path from "node:path";
import { replayBundles, root, singleBundle, splitBundle } from "./bundle.js";
import { cutFonts } from "./fonts.js";
import { notices } from "./notices.js";
import { publishPictures } from "./pictures.js";
import { publish } from "./write.js";

const out = path.join(root, "static/toadstool");
const copy = (name, file) => ({ name, contents: fs.readFileSync(path.join(root, file)) });

await cutFonts(path.join(root, ".fonts"));

/** src/GAME/admin-NAME.tsx becomes GAME-NAME.js and GAME-NAME.css. */
const adminBundles = fs.readdirSync(path.join(root, "src"), { recursive: true }).flatMap((file) => {
  const [, game, name] = /^(\w+)[\\/]admin-([\w-]+)\.tsx?$/.exec(file) ?? [];
  return game ? [singleBundle(`${game}-${name}`, path.join("src", file))] : [];
});

const devPage = singleBundle("dev", "src/dev/main.tsx");
const bundles = await Promise.all([
  splitBundle("src/app.tsx"),
  singleBundle("boot", "src/boot.ts"),
  ...replayBundles(),
  ...adminBundles,
]);
const files = [
  ...bundles.flat(),
  copy("notifier.js", "src/notifier.js"),
  copy("favicon.svg", "src/sdk/ui/logo.svg"),
  { name: "licences.txt", contents: notices(root) },
];

// The manifest comes last, so that a running server never names a file that is not there yet.
const isManifest = ({ name }) => name === "manifest.json";
const write = ({ name, contents }) => publish(path.join(out, name), contents);
await Promise.all([...files.filter((file) => !isManifest(file)).map(write), publishPictures(out)]);
await write(files.find(isManifest));

// Outside static/, so that `toadstool serve` does not serve it.
for (const { name, contents } of await devPage) await publish(path.join(root, "dev-page", name), contents);
