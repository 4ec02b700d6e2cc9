// Fails if the app uses CSS or a built-in that the build cannot lower, and that MDN says an OLDEST browser lacks.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import mdn from "@mdn/browser-compat-data/forLegacyNode";
import ts from "typescript";
import { lower, OLDEST } from "./browsers.js";

/** The app works without these: it has a fallback, or only looks a little plainer. */
const OPTIONAL = new Set([
  "contain-intrinsic-height",
  "content-visibility",
  "cursor",
  "font: ui-rounded",
  "forced-color-adjust",
  "grid-template: subgrid",
  "grid-template-rows: subgrid",
  "overflow-clip-margin",
  "scrollbar-color",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
]);

const BUILT_INS = { ...mdn.javascript.builtins.Intl, ...mdn.javascript.builtins, ...mdn.api };
/** Names that are too new on some class. Asking the compiler about every other would take as long as tsc. */
const SUSPECTS = new Set(
  [BUILT_INS, ...Object.values(BUILT_INS)]
    .flatMap(Object.entries)
    .filter(([, entry]) => lacking(entry).length > 0)
    .map(([name]) => name.replace(/_static$/, "")),
);

const root = fileURLToPath(new URL("..", import.meta.url));

/** Each is [name, MDN's entry, if it has one]. */
function* styleFeatures(file) {
  const css = String(lower(file, fs.readFileSync(file))).replace(/"[^"]*"/g, "");
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  const names = Object.keys(properties);
  const functions = {
    ...types.color,
    ...types.image,
    ...types.gradient,
    ...types["easing-function"],
    ...types,
  };
  for (const [, property, value] of css.matchAll(/[{;]([a-z][a-z-]*):([^;{}]*)(?=[;}])/g)) {
    if (OPTIONAL.has(property)) continue;
    yield [property, properties[property]];
    // A shorthand's keywords are listed under its longhands.
    const family = [property, ...names.filter((name) => name.startsWith(`${property}-`))];
    for (const [word] of value.matchAll(/(?<![\w-])[a-z][a-z-]*(?![\w(-])/g)) {
      yield [`${property}: ${word}`, family.map((name) => properties[name]?.[word]).find(Boolean)];
    }
    for (const [, name] of value.matchAll(/([a-z-]+)\(/g)) yield [`${name}()`, functions[name]];
    for (const [, unit] of value.matchAll(/\d([a-z]+)\b/g)) yield [unit, types.length[unit]];
  }
  for (const [, name] of css.matchAll(/:([a-z][a-z-]*)(?=[^;{}]*\{)/g)) yield [`:${name}`, selectors[name]];
  for (const [, name] of css.matchAll(/@([a-z-]+)/g)) yield [`@${name}`, atRules[name]];
}

function* scriptFeatures(program, node) {
  if (ts.isTypeNode(node)) return;
  const checker = program.getTypeChecker();
  const declared =
    ts.isIdentifier(node) && SUSPECTS.has(node.text) && checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (declared && program.isSourceFileDefaultLibrary(declared.getSourceFile())) {
    const holder = ts.findAncestor(declared.parent, (each) => each.name)?.name.text;
    const { parent, text: name } = node;
    // MDN lists what a mixin adds under each class that has it.
    const receiver =
      parent.name === node && parent.expression && checker.getTypeAtLocation(parent.expression);
    const owners = [holder?.replace(/^Readonly|Constructor$/, ""), receiver?.symbol?.name, "Element"];
    const places = holder ? owners.map((owner) => BUILT_INS[owner]) : [BUILT_INS, mdn.api.Window];
    const entry = places.map((place) => place?.[name] ?? place?.[`${name}_static`]).find(Boolean);
    yield [holder ? `${owners[0]}.${name}` : name, entry];
  }
  const children = [];
  ts.forEachChild(node, (child) => void children.push(child));
  for (const child of children) yield* scriptFeatures(program, child);
}

function lacking(entry) {
  const support = entry?.__compat?.support;
  if (!support) return [];
  const has = (browser) => (way) =>
    way.version_added &&
    !way.flags &&
    parseFloat(way.version_added.replace("≤", "")) <= parseFloat(OLDEST[browser]);
  return Object.keys(OLDEST).filter((browser) => ![support[browser]].flat().some(has(browser)));
}

const config = ts.parseJsonConfigFileContent(
  ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile).config,
  ts.sys,
  root,
);
const program = ts.createProgram(config.fileNames, config.options);
const uses = [
  ...ts.sys.readDirectory(`${root}src`, [".css"]).map((file) => [file, styleFeatures(file)]),
  ...config.fileNames.map((file) => [file, scriptFeatures(program, program.getSourceFile(file))]),
];
for (const [file, features] of uses) {
  for (const [name, entry] of new Map(features)) {
    const without = OPTIONAL.has(name) ? [] : lacking(entry);
    if (without.length === 0) continue;
    console.error(`${path.relative(root, file)}: ${name} is too new for ${without.join(", ")}.`);
    process.exitCode = 1;
  }
}
