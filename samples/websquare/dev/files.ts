import { existsSync, readdirSync } from "node:fs";

/** Paths relative to the folder, which need not exist. */
export function filesUnder(folder: string, suffix: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return paths.filter((path) => path.endsWith(suffix)).sort();
}
