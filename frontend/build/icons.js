import { icons as emoji } from "@iconify-json/fluent-emoji-flat";

/**
 * Turns `import frog from "icon:frog"` into an image's URL. It is a data URL in an `inline` bundle, or when
 * imported as "icon:frog?inline", for a picture that must show while the server is away.
 */
export const icons = ({ inline }) => ({
  name: "icons",
  enforce: "pre",
  resolveId: { filter: { id: /^icon:/ }, handler: (id) => ({ id: `\0${id}`, moduleSideEffects: false }) },
  load: {
    filter: { id: /^\0icon:/ },
    handler(id) {
      const [name, query] = id.slice("\0icon:".length).split("?");
      const icon = emoji.icons[emoji.aliases?.[name]?.parent ?? name];
      if (!icon) this.error(`fluent-emoji-flat has no icon named "${name}".`);
      const source = svg(icon);
      if (inline || query === "inline") return `export default ${JSON.stringify(dataUrl(source))};`;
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
