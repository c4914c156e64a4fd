/**
 * Runs one layer on a converted screen: `run.js smoke|derived|captured OUTPUT [URL]`, with `{ir, draft}` on its input.
 * It bundles the screen with the layer first, which is quicker than loading them file by file.
 */
import { Console } from "node:console";
import { mkdtempSync, readFileSync, rmSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { buildSync } from "esbuild";
import "./browser.js";

const [layer, output, url] = process.argv.slice(2);
const { ir, draft } = JSON.parse(readFileSync(0, "utf8"));

/** The exports of some TSX that stands beside the output, with the output as `screen` and those of layers.ts. */
function load(source) {
  const folder = mkdtempSync(join(tmpdir(), "screen-"));
  const outfile = join(folder, "bundle.cjs");
  const contents = `${source}
    export { default as screen } from ${JSON.stringify(output)};
    export * from ${JSON.stringify(join(process.cwd(), "checks/layers.ts"))};`;
  try {
    const stdin = { contents, loader: "tsx", resolveDir: dirname(output) };
    const define = { "process.env.NODE_ENV": '"production"' };
    buildSync({ stdin, outfile, define, bundle: true, platform: "node", jsx: "automatic", logLevel: "silent" });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A draft that does not compile is often the very reason why a person wrote the screen. */
function loadWithDraft() {
  try {
    return load(draft);
  } catch {
    return load("");
  }
}

// What a script logs is no finding, and must not be taken for the cause of one.
globalThis.console = new Console(new PassThrough().resume());
// Until the tour has ended, no way out is a pass, not even a screen's own `process.exit(0)`.
let hasPassed = false;
process.on("exit", () => (process.exitCode = hasPassed ? 0 : 1));
const { screen, problemsOf, default: original } = draft ? loadWithDraft() : load("");
const problems = await problemsOf(layer, { screen, ir, draft: original }, url);
for (const problem of problems) writeSync(1, `Error: ${problem}\n`);
hasPassed = !problems.length;
// The timers that a screen has started would keep Node running.
process.exit();
