/** `npm run dev [-- --port N]`: serves the verified screens on the loopback, and answers them from the captures. */
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { filesUnder } from "./files.ts";
import { replay } from "./replay.ts";

const PAGE = `<!doctype html><html lang="ko"><meta charset="utf-8"><title>Converted screens</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/app.css"><div id="app"></div>
<script type="module" src="/app.js"></script>`;

/** Built for each request, so that a reload shows every change. */
async function script(): Promise<string> {
  const screens = filesUnder("out/screens", ".tsx").map((path) => {
    return `${JSON.stringify(path.replace(/\.tsx$/, ""))}: () => import(${JSON.stringify(`./out/screens/${path}`)})`;
  });
  const contents = `import { start } from "./dev/app.tsx"; start({ ${screens.join(", ")} });`;
  const stdin = { contents, resolveDir: process.cwd() };
  return (await build({ stdin, bundle: true, format: "esm", sourcemap: "inline", write: false })).outputFiles[0].text;
}

async function styles(): Promise<string> {
  return (await build({ entryPoints: ["dev/app.css"], bundle: true, write: false })).outputFiles[0].text;
}

async function answer(method: string, path: string, body: string): Promise<[number, string, string]> {
  if (path === "/") return [200, "text/html", PAGE];
  if (path === "/app.js") return [200, "text/javascript", await script()];
  if (path === "/app.css") return [200, "text/css", await styles()];
  const response = path.startsWith("/replay/") && replay(method, path.slice("/replay".length), body);
  if (response) return [response.status ?? 200, "application/json", JSON.stringify(response.json ?? {})];
  return [404, "text/plain", "No capture has this request."];
}

const { port } = parseArgs({ options: { port: { type: "string", default: "5173" } } }).values;
createServer(async (request, response) => {
  const path = request.url!.split("?")[0];
  const failed = (error: unknown) => [500, "text/plain", String(error)] as const;
  const [status, type, content] = await answer(request.method!, path, await text(request)).catch(failed);
  response.writeHead(status, { "Content-Type": `${type}; charset=utf-8` }).end(content);
}).listen(Number(port), "127.0.0.1", () => console.log(`The screens are at http://127.0.0.1:${port}/`));
