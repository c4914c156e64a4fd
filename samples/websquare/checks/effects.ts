/** What an act does to a screen, in words that stay the same when a person changes how it is done. */
import { DataList, DataMap, ValueControl } from "#runtime";
import type { Visit } from "./visit.tsx";

/** Starts to watch. The function that it returns names the effects since then, such as "changes dlt_order". */
export function watchEffects(visit: Visit): () => string[] {
  const before = stateOf(visit);
  return () => [...stateOf(visit)].filter(([effect, state]) => before.get(effect) !== state).map(([effect]) => effect);
}

/** Each effect that an act can have, with the state that it would change. */
function stateOf({ page, answered }: Visit): Map<string, string> {
  const states: [string, unknown][] = [
    ["opens a popup", page.popups.length],
    ["shows a message", answered.alert],
    ["asks a question", answered.confirm],
  ];
  for (const [id, member] of page.members) {
    if (member instanceof DataList || member instanceof DataMap) states.push([`changes ${id}`, member.payload()]);
  }
  for (const control of page.controls) {
    if (!control.id) continue;
    states.push([`enables or disables ${control.id}`, control.getDisabled()]);
    if (control instanceof ValueControl) states.push([`changes ${control.id}`, control.getValue()]);
  }
  return new Map(states.map(([effect, state]) => [effect, JSON.stringify(state)]));
}
