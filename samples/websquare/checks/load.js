/** Loads code as bundles, which is several times quicker than loading it file by file. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";

const require = createRequire(import.meta.url);
const OPTIONS = { bundle: true, platform: "node", jsx: "automatic", logLevel: "silent" };

/** Runs browser.js. Its bundle is kept among the installed packages until it or happy-dom changes. */
export function loadBrowser() {
  const sources = ["checks/browser.js", "node_modules/happy-dom/package.json"].map((path) => readFileSync(path));
  const digest = createHash("sha256").update(Buffer.concat(sources)).digest("hex").slice(0, 16);
  const bundle = resolve(`node_modules/.cache/browser-${digest}.cjs`);
  if (!existsSync(bundle)) {
    // Another job may be writing the same bundle.
    const outfile = `${bundle}.${process.pid}`;
    buildSync({ ...OPTIONS, entryPoints: ["checks/browser.js"], outfile, minifyWhitespace: true });
    renameSync(outfile, bundle);
  }
  require(bundle);
}

/** The exports of some TSX that stands beside the output, with the output as `screen` and those of layers.ts. */
export function loadBeside(output, source) {
  const contents = `${source}
    export { default as screen } from ${JSON.stringify(output)};
    export * from ${JSON.stringify(resolve("checks/layers.ts"))};`;
  const stdin = { contents, loader: "tsx", resolveDir: dirname(output) };
  const external = ["react", "react-dom", "fflate"];
  const [bundle] = buildSync({ ...OPTIONS, stdin, external, inject: ["checks/clock.ts"], write: false }).outputFiles;
  const module = {};
  process.env.NODE_ENV = "production";
  compileFunction(bundle.text, ["module", "require"], { filename: "bundle.cjs" })(module, require);
  return module.exports;
}
