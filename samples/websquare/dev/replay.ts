/** Answers from the captures that the loop verifies against. It keeps no state: a save changes no later search. */
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { filesUnder } from "./files.ts";

interface Exchange {
  request: { method: string; path: string; json?: unknown };
  response?: { status?: number; json?: unknown };
}

/** The response that was captured for this very body, or else the first for this address. */
export function replay(method: string, path: string, body: string): Exchange["response"] {
  const captures = filesUnder("captures", ".yml").map((file) => parse(readFileSync(`captures/${file}`, "utf8")));
  const exchanges: Exchange[] = captures.flatMap((capture) => capture?.exchanges ?? capture ?? []);
  const same = exchanges.filter(({ request }) => request.method.toUpperCase() === method && request.path === path);
  const best = same.find(({ request }) => body && isDeepStrictEqual(request.json, JSON.parse(body))) ?? same[0];
  return best && (best.response ?? {});
}
