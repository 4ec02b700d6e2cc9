// esbuild puts every stylesheet in its entry's CSS file, even those that only a lazy chunk imports.
import esbuild from "esbuild";
import { importedBy, inputName, keepTogether } from "./chunks.js";

const folderOf = (file) => file.split("/")[1];

/**
 * Builds `options` with less in that file: the shell's styles, and what the first page imports. The rest of
 * each folder of src/ becomes one sheet, in the same order, which arrives with the first code to need it.
 * Returns the files to write.
 */
export async function buildWithLazyStyles(options) {
  const { metafile } = await esbuild.build({ ...options, metafile: true });
  const [entry] = Object.values(options.entryPoints);
  const eager = importedBy(entry, metafile.inputs);
  const { cssBundle } = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === entry);
  const lazy = Object.keys(metafile.outputs[cssBundle].inputs).filter(
    (file) => !eager.has(file) && folderOf(file) !== "shell",
  );

  const assets = [];
  async function sheetOf(folder) {
    const imports = lazy.filter((file) => folderOf(file) === folder).map((file) => `@import "./${file}";`);
    const stdin = { contents: imports.join("\n"), loader: "css", resolveDir: options.absWorkingDir };
    const { outputFiles } = await esbuild.build({ ...options, entryPoints: [], stdin });
    assets.push(...outputFiles.filter((file) => !file.path.endsWith(".css")));
    return outputFiles.find((file) => file.path.endsWith(".css")).text;
  }

  const plugin = {
    name: "lazy-styles",
    setup(build) {
      build.onLoad({ filter: /\.css$/ }, (found) => {
        const file = inputName(options.absWorkingDir, found.path);
        return lazy.includes(file) ? { contents: `import "sheet:${folderOf(file)}";` } : null;
      });
      build.onResolve({ filter: /^sheet:/ }, (wanted) => ({
        path: wanted.path.slice(6),
        namespace: "sheet",
      }));
      // The Content-Security-Policy forbids a <style>, but not a constructed sheet.
      build.onLoad({ filter: /./, namespace: "sheet" }, async ({ path: folder }) => ({
        contents: `const sheet = new CSSStyleSheet();
          sheet.replaceSync(${JSON.stringify(await sheetOf(folder))});
          document.adoptedStyleSheets.push(sheet);`,
      }));
    },
  };
  const plugins = [...options.plugins, plugin, keepTogether(entry, eager, options.absWorkingDir)];
  const { outputFiles } = await esbuild.build({ ...options, plugins });
  // esbuild repeats each lazy chunk's styles beside the chunk, but the entry's file already holds them.
  return [...outputFiles.filter((file) => !/chunks[\\/].*\.css$/.test(file.path)), ...assets];
}
