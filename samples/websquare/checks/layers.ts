import { type Screen, sendTo } from "#runtime";
import type { Ir } from "./ir.ts";
import { derivedRequestChecks } from "./requests.ts";
import { smokeChecks } from "./smoke.ts";
import { Tour } from "./tour.ts";

type Layer = "smoke" | "derived" | "captured";

/** For `captured`, the replay at `url` judges the requests. */
export async function problemsOf(layer: Layer, screen: Screen, ir: Ir, url: string): Promise<string[]> {
  if (typeof screen?.build !== "function") return ["The output's default export is not a screen."];
  const checks = { smoke: smokeChecks(ir), derived: derivedRequestChecks(ir), captured: { send: sendTo(url) } };
  const tour = new Tour(screen, ir, checks[layer]);
  await tour.run();
  return [...tour.problems].map(([problem, doing]) => `${problem}\n  on ${doing}`);
}
