// Cuts from each font the part that nearly every page needs, which is under half of it. See styles/fonts.css.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { publish } from "./write.js";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const CHARACTERS = `${ASCII}\u00a0·×–—‘’“”…−`;

const FONTS = {
  nunito: {
    source: "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2",
    variationAxes: { wght: { min: 500, max: 900, default: 700 } },
  },
  "young-serif": { source: "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2" },
};

const changed = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export async function cutFonts(folder) {
  for (const [name, { source, variationAxes }] of Object.entries(FONTS)) {
    const [whole, part] = [
      createRequire(import.meta.url).resolve(source),
      path.join(folder, `${name}.woff2`),
    ];
    if (changed(part) > Math.max(changed(whole), changed(fileURLToPath(import.meta.url)))) continue;
    const { default: subset } = await import("subset-font");
    const options = { variationAxes, noHinting: true, keepFeatures: ["kern", "liga", "tnum"] };
    fs.rmSync(part, { force: true });
    await publish(part, await subset(fs.readFileSync(whole), CHARACTERS, options));
  }
}
