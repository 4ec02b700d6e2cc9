// Runs tests/**/*.test.js with Node's test runner. They are bundled first, as Node 20 reads no TypeScript.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import esbuild from "esbuild";

const outdir = fs.mkdtempSync(path.join(os.tmpdir(), "toadstool-frontend-tests-"));
try {
  await esbuild.build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: ["tests/**/*.test.js"],
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    outdir,
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
  });
  const tests = fs.readdirSync(outdir).map((file) => path.join(outdir, file));
  const run = spawnSync(process.execPath, ["--enable-source-maps", "--test", ...tests], { stdio: "inherit" });
  process.exitCode = run.status ?? 1;
} finally {
  fs.rmSync(outdir, { recursive: true });
}
