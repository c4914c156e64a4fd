import { type Screen, sendTo } from "#runtime";
import { compared, type Findings, listed } from "./comparison.ts";
import type { Ir } from "./ir.ts";
import { derivedRequestChecks } from "./requests.ts";
import { smokeChecks } from "./smoke.ts";
import { type Checks, Tour } from "./tour.ts";

type Layer = "smoke" | "derived" | "captured";

interface Subject {
  screen: Screen;
  ir: Ir;
  /** What the rules make of the source, if the screen is something else. It still has the source's own script. */
  draft?: Screen;
  isChanged: boolean;
}

/** For `captured`, the replay at `url` judges the requests. */
export async function findingsOf(
  layer: Layer,
  { screen, ir, draft, isChanged }: Subject,
  url: string,
): Promise<Findings> {
  if (typeof screen?.build !== "function") {
    return { problems: ["The output's default export is not a screen."], unchecked: [] };
  }
  const byLayer = { smoke: smokeChecks(ir), derived: derivedRequestChecks(ir), captured: { send: sendTo(url) } };
  const checks: Checks = byLayer[layer];
  const tour = new Tour(screen, ir, { ...checks, keepsOutcomes: draft !== undefined });
  await tour.run();
  const problems = [...tour.problems].map(([problem, doing]) => `${problem}\n  on ${doing}`);
  // Every layer's tour stops at the same marks, so one of them says so.
  const stops = layer === "smoke" ? [...tour.stops] : [];
  const unchecked = [
    ...stops.map(([what, acts]) => `what follows the mark for ${what}, on ${listed(acts)}`),
    ...(checks.unchecked?.() ?? []),
  ];
  if (problems.length || !isChanged) return { problems, unchecked };
  if (!draft) {
    return {
      problems,
      unchecked: ["the values after any act, since the rules' own output does not load", ...unchecked],
    };
  }
  const original = new Tour(draft, ir, { keepsOutcomes: true });
  await original.run();
  const comparison = compared(original, tour, ir);
  return { problems: comparison.problems, unchecked: [...comparison.unchecked, ...unchecked] };
}
