/** What an act does to a screen, in words that stay the same when a person changes how it is done. */
import { Collection, type Page, ValueControl } from "#runtime";
import { componentsIn, type Ir, isWritten } from "./ir.ts";
import type { Visit } from "./visit.tsx";

/** By effect, such as "changes dlt_order", the value that goes with it, as JSON. */
type Values = Map<string, string>;

export interface Outcome {
  /** The values that the act has changed or sent out. */
  effects: Values;
  /** All values after the act, changed or not. */
  state: Values;
  /** Each text and field that can be seen after the act, in their order. */
  shown: string[];
  /** What the script threw. */
  errors: string[];
}

/** The outcome of a visit so far. `before` is its state before the act. */
export function outcomeOf(visit: Visit, ir: Ir, before: Values): Outcome {
  const state = stateOf(visit.page);
  const changed = [...state].filter(([effect, value]) => before.get(effect) !== value);
  const effects = new Map([...visit.events, ...changed]);
  const written = componentsIn(ir.body).filter((component) => isWritten(ir, component));
  const shown = shownIn(visit.container, new Set(written.map(({ props }) => props.id)));
  return { effects, state: new Map([...state, ...effects]), shown, errors: visit.errors };
}

export function stateOf(page: Page): Values {
  const states: [string, unknown][] = [];
  for (const [id, member] of page.members) {
    if (member instanceof Collection) states.push([`changes ${id}`, member.payload()]);
  }
  for (const control of page.controls) {
    if (!control.id) continue;
    states.push([`enables or disables ${control.id}`, control.getDisabled()]);
    states.push([`shows or hides ${control.id}`, isHidden(control.element)]);
    if (!(control instanceof ValueControl)) continue;
    states.push([`changes ${control.id}`, control.getValue()]);
    states.push([`makes ${control.id} read-only or not`, control.getReadOnly()]);
  }
  const own = states.map(([effect, state]) => [effect, JSON.stringify(state)] as const);
  const outer = page.host.outerPage ? [...stateOf(page.host.outerPage)] : [];
  return new Map([...own, ...outer.map(([effect, state]) => [`${effect} of its parent`, state] as const)]);
}

function isHidden(element: HTMLElement | null): boolean {
  return Boolean(element?.hidden || element?.style.display === "none" || element?.style.visibility === "hidden");
}

function shownIn(node: Node, leftOut: Set<string>): string[] {
  if (!(node instanceof HTMLElement)) return node.textContent?.trim() ? [JSON.stringify(node.textContent.trim())] : [];
  if (isHidden(node) || leftOut.has(node.id) || node.className === "w2-manual") return [];
  const inside = [...node.childNodes].flatMap((child) => shownIn(child, leftOut));
  if (!["INPUT", "TEXTAREA", "SELECT"].includes(node.tagName)) return inside;
  const { type, value, checked } = node as HTMLInputElement;
  return [`a ${checked ? "checked " : ""}${type} field with ${JSON.stringify(value)}`, ...inside];
}

/** What stopped the source's own script, if the code that has been written for a mark goes on from there. */
export function earlierStop(source: Outcome, here: Outcome): string | undefined {
  return source.errors.find((error) => !here.errors.includes(error));
}

/** How the outcome of an act differs from the one that the source's own script has. */
export function differenceOf(act: string, source: Outcome, here?: Outcome): string | undefined {
  if (!here) return `The source allows ${act}. This screen does not.`;
  const lost = [...source.effects.keys()].find((effect) => !here.effects.has(effect));
  if (lost) return `In the source, ${act} ${lost}. Here it does not.`;
  if (earlierStop(source, here)) return undefined;
  for (const [effect, value] of source.state) {
    const found = here.state.get(effect);
    if (found === value) continue;
    if (!source.effects.has(effect)) return `Here, ${act} ${effect}: ${found}. In the source, it stays ${value}.`;
    return `In the source, ${act} ${effect}: ${value}. Here: ${found}.`;
  }
  const count = (text: string, { shown }: Outcome) => shown.filter((one) => one === text).length;
  const missing = source.shown.find((text) => count(text, here) < count(text, source));
  if (missing) return `After ${act}, the source shows ${missing}. Here it is missing.`;
  let next = 0;
  for (const text of source.shown) {
    next = here.shown.indexOf(text, next) + 1;
    if (!next) return `After ${act}, ${text} is not in the place that it has in the source.`;
  }
}
