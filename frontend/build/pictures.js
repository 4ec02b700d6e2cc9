import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { singleBundle } from "./bundle.js";
import { publish } from "./write.js";

const FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2";

const read = (name) => fs.readFileSync(createRequire(import.meta.url).resolve(name));

/** Chat apps and home screens take no SVG, so each drawing of src/pictures.ts becomes pictures/NAME.png. */
export async function publishPictures(out) {
  const [{ contents }] = await singleBundle("pictures", "src/pictures.ts", "es");
  const { pictures } = await import(`data:text/javascript;base64,${contents.toString("base64")}`);
  await initWasm(read("@resvg/resvg-wasm/index_bg.wasm"));

  for (const [name, svg] of Object.entries(pictures)) {
    const file = path.join(out, "pictures", name);
    // Painting is the slowest part of the build.
    if (fs.existsSync(`${file}.svg`) && fs.readFileSync(`${file}.svg`, "utf8") === svg) continue;
    const painter = new Resvg(svg, { font: { fontBuffers: [read(FONT)] } });
    await publish(`${file}.png`, painter.render().asPng());
    await publish(`${file}.svg`, Buffer.from(svg));
  }
}
