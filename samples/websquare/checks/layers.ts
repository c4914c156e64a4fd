import { type Screen, sendTo } from "#runtime";
import { differenceOf } from "./effects.ts";
import type { Ir } from "./ir.ts";
import { derivedRequestChecks } from "./requests.ts";
import { smokeChecks } from "./smoke.ts";
import { Tour } from "./tour.ts";

type Layer = "smoke" | "derived" | "captured";

interface Subject {
  screen: Screen;
  ir: Ir;
  /** What the rules make of the source, if the screen is something else. It still has the source's own script. */
  draft?: Screen;
}

const MOST_DIFFERENCES = 3;

/** For `captured`, the replay at `url` judges the requests. */
export async function problemsOf(layer: Layer, { screen, ir, draft }: Subject, url: string): Promise<string[]> {
  if (typeof screen?.build !== "function") return ["The output's default export is not a screen."];
  const checks = { smoke: smokeChecks(ir), derived: derivedRequestChecks(ir), captured: { send: sendTo(url) } };
  const tour = new Tour(screen, ir, { ...checks[layer], keepsOutcomes: draft !== undefined });
  await tour.run();
  const problems = [...tour.problems].map(([problem, doing]) => `${problem}\n  on ${doing}`);
  if (problems.length || !draft) return problems;
  const original = new Tour(draft, ir, { keepsOutcomes: true });
  await original.run();
  const differences = [...original.outcomes].map(([act, outcome]) =>
    differenceOf(act, outcome, tour.outcomes.get(act)),
  );
  // One on opening, which comes first, is there after every other act too.
  return differences.filter((one) => one !== undefined).slice(0, differences[0] ? 1 : MOST_DIFFERENCES);
}
