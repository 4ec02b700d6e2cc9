import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

const COMPRESSIBLE = /\.(js|css|svg)$/;

/** Writes a built file and its .gz sibling. A server that is running never sees half of either. */
export function publish(file, contents) {
  if (fs.existsSync(file) && fs.readFileSync(file).equals(contents)) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (COMPRESSIBLE.test(file)) replace(`${file}.gz`, zlib.gzipSync(contents, { level: 9 }));
  replace(file, contents);
}

function replace(file, contents) {
  const draft = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, file);
}
