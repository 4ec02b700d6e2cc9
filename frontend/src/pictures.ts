// The build paints each of these as a PNG: the icons, and the posters that a shared link shows.
import { renderToString } from "preact-render-to-string";
import festival from "./festival/art/posters";
import shell from "./shell/art/pictures";
import spilled from "./spilled/art/posters";

export const pictures = Object.fromEntries(
  Object.entries({ ...shell, ...spilled, ...festival }).map(([name, art]) => [name, renderToString(art)]),
);
