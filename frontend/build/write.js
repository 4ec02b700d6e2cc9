import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import zlib from "node:zlib";

const [gzip, brotli] = [zlib.gzip, zlib.brotliCompress].map(promisify);

/** Writes a built file and its compressed copies. A server that is running never sees half of any. */
export async function publish(file, contents) {
  if (fs.existsSync(file) && fs.readFileSync(file).equals(contents)) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (/\.(js|css|svg)$/.test(file)) replace(`${file}.gz`, await gzip(contents, { level: 9 }));
  // Brotli is slow, so it is kept for the code that players wait for.
  if (/[\\/]assets[\\/][^\\/]+\.(js|css)$/.test(file)) replace(`${file}.br`, await brotli(contents));
  replace(file, contents);
}

function replace(file, contents) {
  const draft = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(draft, contents);
  fs.renameSync(draft, file);
}
