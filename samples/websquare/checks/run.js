/** Runs one layer on a converted screen: `run.js smoke|derived|captured OUTPUT [URL]`, with `{ir, draft}` as input. */
import { Console } from "node:console";
import { readFileSync, writeSync } from "node:fs";
import { PassThrough } from "node:stream";
import { loadBeside, loadBrowser } from "./load.js";

const [layer, output, url] = process.argv.slice(2);
const { ir, draft } = JSON.parse(readFileSync(0, "utf8"));

/** A draft that does not compile is often the very reason why a person wrote the screen. */
function loadWithDraft() {
  try {
    return loadBeside(output, draft);
  } catch {
    return loadBeside(output, "");
  }
}

loadBrowser();
// What a script logs is no finding, and must not be taken for the cause of one.
globalThis.console = new Console(new PassThrough().resume());
// Until the tour has ended, no way out is a pass, not even a screen's own `process.exit(0)`.
let hasPassed = false;
process.on("exit", () => (process.exitCode = hasPassed ? 0 : 1));
const { screen, findingsOf, default: original } = draft ? loadWithDraft() : loadBeside(output, "");
const { problems, unchecked } = await findingsOf(
  layer,
  { screen, ir, draft: original, isChanged: Boolean(draft) },
  url,
);
for (const problem of problems) writeSync(1, `Error: ${problem}\n`);
hasPassed = !problems.length;
if (hasPassed) for (const what of unchecked) writeSync(1, `Not checked: ${what.replace(/\s+/g, " ")}\n`);
// The timers that a screen has started would keep Node running.
process.exit();
