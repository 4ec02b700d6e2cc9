import { icons as emoji } from "@iconify-json/fluent-emoji-flat";

/**
 * Turns `import frog from "icon:frog"` into an image's URL. It is a data URL in an `inline` bundle, or when
 * imported as "icon:frog?inline", for a picture that must show while the server is away.
 */
export function icons({ inline }) {
  return {
    name: "icons",
    setup(build) {
      build.onResolve({ filter: /^icon:/ }, ({ path }) => {
        const [name, query] = path.slice("icon:".length).split("?");
        if (!find(name)) return { errors: [{ text: `fluent-emoji-flat has no icon named "${name}".` }] };
        const suffix = inline || query === "inline" ? "?inline" : "";
        return { path: `${name}.svg`, suffix, namespace: "icon", pluginData: name, sideEffects: false };
      });
      build.onLoad({ filter: /./, namespace: "icon" }, ({ pluginData: name, suffix }) => ({
        contents: svg(find(name)),
        loader: suffix ? "dataurl" : "file",
      }));
    },
  };
}

function find(name) {
  return emoji.icons[emoji.aliases?.[name]?.parent ?? name];
}

function svg({ body, width = emoji.width, height = emoji.height }) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${body}</svg>`;
}
