/** Holds the tour of a changed output against that of the rules' own, and says what could not be compared. */
import { differenceOf, earlierStop } from "./effects.ts";
import { componentsIn, type Ir, isWritten } from "./ir.ts";
import { OPENING, type Tour } from "./tour.ts";

export interface Findings {
  problems: string[];
  unchecked: string[];
}

const MOST_DIFFERENCES = 3;
const MOST_ACTS = 3;

export function compared(original: Tour, tour: Tour, ir: Ir): Findings {
  const differences = [...original.outcomes].map(([act, outcome]) =>
    differenceOf(act, outcome, tour.outcomes.get(act)),
  );
  // One on opening, which comes first, is there after every other act too.
  const problems = differences.filter((one) => one !== undefined).slice(0, differences[0] ? 1 : MOST_DIFFERENCES);
  const written = [...componentsIn(ir.body), ...ir.collections].filter((part) => isWritten(ir, part));
  const marks = written.flatMap(({ todo }) => todo.filter((why) => ir.written.includes(why)));
  return {
    problems,
    unchecked: [...actsLeftOut(original, tour), ...marks.map((why) => `what was written for the mark "${why}"`)],
  };
}

export function listed(acts: Iterable<string>): string {
  const all = [...acts];
  return (
    all.slice(0, MOST_ACTS).join("; ") + (all.length > MOST_ACTS ? ` and ${all.length - MOST_ACTS} more acts` : "")
  );
}

function actsLeftOut(original: Tour, tour: Tour): string[] {
  const [onOpening] = [...original.problems].find(([, doing]) => doing === OPENING) ?? [];
  if (onOpening) return [`the values after any act, since the rules' own output stops while it opens: ${onOpening}`];
  const byCause = new Map<string, string[]>();
  for (const [act, here] of tour.outcomes) {
    const source = original.outcomes.get(act);
    const stop = source && earlierStop(source, here);
    const cause = !source ? "does not get that far" : stop && `stops at ${stop}`;
    if (cause) byCause.set(cause, [...(byCause.get(cause) ?? []), act]);
  }
  return [...byCause].map(([cause, acts]) => `the values after ${listed(acts)}, since the rules' own output ${cause}`);
}
