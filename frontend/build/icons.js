import { icons as emoji } from "@iconify-json/fluent-emoji-flat";

/**
 * Turns `import frog from "icon:frog"` into a data URL, as most icons are smaller than the cost of a request.
 * "icon:frog?file" gives a file's URL instead, unless the bundle must be `inline`. Use it for a large set of
 * pictures, of which a page shows few.
 */
export const icons = ({ inline }) => ({
  name: "icons",
  enforce: "pre",
  resolveId: {
    filter: { id: /^icon:/ },
    // Each importer gets its own copy, so that a shared icon never becomes a chunk.
    handler: (id, importer) => ({ id: `\0${id}#${encodeURIComponent(importer)}#`, moduleSideEffects: false }),
  },
  load: {
    filter: { id: /^\0icon:/ },
    handler(id) {
      const [name, query] = id.slice("\0icon:".length).split(/[?#]/);
      const icon = emoji.icons[emoji.aliases?.[name]?.parent ?? name];
      if (!icon) this.error(`fluent-emoji-flat has no icon named "${name}".`);
      const source = svg(icon);
      if (inline || query !== "file") return `export default ${JSON.stringify(dataUrl(source))};`;
      const file = this.emitFile({ type: "asset", name: `${name}.svg`, source });
      return `export default "__VITE_ASSET__${file}__";`;
    },
  },
});

function svg({ body, width = emoji.width, height = emoji.height }) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${body}</svg>`;
}

const dataUrl = (text) =>
  `data:image/svg+xml,${text.replaceAll('"', "'").replace(/[%#<>]/g, encodeURIComponent)}`;
