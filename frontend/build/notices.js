import fs from "node:fs";
import path from "node:path";
import { info } from "@iconify-json/fluent-emoji-flat";

const PACKAGES = ["preact", "@fontsource/young-serif", "@fontsource-variable/nunito"];

/** The licences of the other people's work that the build bundles. */
export function notices(root) {
  const licences = PACKAGES.map((name) => {
    const text = fs.readFileSync(path.join(root, "node_modules", name, "LICENSE"), "utf8");
    return `${name}\n\n${text.trim()}`;
  });
  const emoji = `${info.name}\n\nBy ${info.author.name}, under the ${info.license.title} licence: ${info.license.url}`;
  return Buffer.from(`${[emoji, ...licences].join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
}
