// Runs tests/**/*.test.js with Node's test runner. They are bundled first, as Node 20 reads no TypeScript.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "vite";
import { root } from "./bundle.js";
import { icons } from "./icons.js";

const outDir = fs.mkdtempSync(path.join(os.tmpdir(), "toadstool-frontend-tests-"));
try {
  const { output } = await build({
    root,
    configFile: false,
    logLevel: "warn",
    plugins: [icons({ inline: true })],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir,
      emptyOutDir: false,
      sourcemap: "inline",
      rolldownOptions: {
        checks: { bundlerTimings: false },
        // Parts of the sdk need a whole browser, so a test gets only those that its code uses.
        treeshake: { moduleSideEffects: (file) => !file.includes("/src/sdk/") },
        input: fs
          .readdirSync(path.join(root, "tests"), { recursive: true })
          .filter((file) => file.endsWith(".test.js"))
          .map((file) => path.join(root, "tests", file)),
        // A test's stand-ins for the browser must be in place before the code that it imports next.
        output: {
          strictExecutionOrder: true,
          entryFileNames: "[name]-[hash].mjs",
          chunkFileNames: "[hash].mjs",
        },
      },
    },
  });
  const tests = output.filter(({ isEntry }) => isEntry).map(({ fileName }) => path.join(outDir, fileName));
  const run = spawnSync(process.execPath, ["--enable-source-maps", "--test", ...tests], { stdio: "inherit" });
  process.exitCode = run.status ?? 1;
} finally {
  fs.rmSync(outDir, { recursive: true });
}
