/**
 * Runs one layer on a converted screen: `run.js smoke|derived|captured OUTPUT [URL]`, with the IR on its input.
 * It bundles the screen with the layer first, which takes a third of the time that loading them file by file does.
 */
import { mkdtempSync, readFileSync, rmSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import "./browser.js";

const [layer, output, url] = process.argv.slice(2);
const ir = JSON.parse(readFileSync(0, "utf8"));

function load() {
  const folder = mkdtempSync(join(tmpdir(), "screen-"));
  const outfile = join(folder, "bundle.cjs");
  const contents = `export { default as screen } from ${JSON.stringify(output)}; export * from "./checks/layers.ts";`;
  try {
    const stdin = { contents, resolveDir: process.cwd() };
    buildSync({
      stdin,
      outfile,
      bundle: true,
      platform: "node",
      logLevel: "silent",
      define: { "process.env.NODE_ENV": '"production"' },
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// Until the tour has ended, no way out is a pass.
process.exitCode = 1;
const { screen, problemsOf } = load();
const problems = await problemsOf(layer, screen, ir, url);
for (const problem of problems) writeSync(1, `Error: ${problem}\n`);
// The timers that a screen has started would keep Node running.
process.exit(problems.length ? 1 : 0);
