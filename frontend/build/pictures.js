import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import esbuild from "esbuild";
import { icons } from "./icons.js";
import { publish } from "./write.js";

const FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2";

const read = (name) => fs.readFileSync(createRequire(import.meta.url).resolve(name));

/** Chat apps and home screens take no SVG, so each drawing of src/pictures.ts becomes pictures/NAME.png. */
export async function publishPictures(common) {
  const { outputFiles } = await esbuild.build({
    ...common,
    entryPoints: ["src/pictures.ts"],
    format: "esm",
    loader: { ".svg": "dataurl", ".css": "empty" },
    plugins: [icons({ inline: true })],
  });
  const { pictures } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  await initWasm(read("@resvg/resvg-wasm/index_bg.wasm"));

  for (const [name, svg] of Object.entries(pictures)) {
    const file = path.join(common.absWorkingDir, common.outdir, "pictures", name);
    // Painting is the slowest part of the build.
    if (fs.existsSync(`${file}.svg`) && fs.readFileSync(`${file}.svg`, "utf8") === svg) continue;
    const painter = new Resvg(svg, { font: { fontBuffers: [read(FONT)] } });
    publish(`${file}.png`, painter.render().asPng());
    publish(`${file}.svg`, Buffer.from(svg));
  }
}
