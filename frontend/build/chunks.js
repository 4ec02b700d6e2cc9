// Which code comes with the first page.
import fs from "node:fs";
import path from "node:path";

/** As esbuild's metafile names it. */
export const inputName = (root, file) => path.relative(root, file).replaceAll(path.sep, "/");

export function importedBy(entry, inputs) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const { path, kind, external } of inputs[file].imports) {
      if (kind !== "dynamic-import" && !external) files.add(path);
    }
  }
  return files;
}

/**
 * esbuild makes a chunk for each set of lazy pages that share some code, which would cut the first page's
 * into dozens. If all lazy code imports the entry, that code is shared by all, and stays in one piece.
 */
export const keepTogether = (entry, eager, root) => ({
  name: "keep-together",
  setup(build) {
    build.onLoad({ filter: /\.tsx?$/ }, async (found) => {
      if (eager.has(inputName(root, found.path))) return null;
      const source = await fs.promises.readFile(found.path, "utf8");
      return { contents: `${source}\nimport ${JSON.stringify(path.join(root, entry))};`, loader: "default" };
    });
  },
});
