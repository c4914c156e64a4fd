/** The smoke test: what the source declares is in the screen, and each reply reaches its targets. */
import type { Json, Page } from "#runtime";
import { declarationProblems } from "./declarations.ts";
import { componentsIn, type Ir } from "./ir.ts";
import type { Checks } from "./tour.ts";

export function smokeChecks(ir: Ir): Checks {
  let unshown: string[] = [];
  const varying = [...ir.submissions, ...ir.dynamic_submissions].filter(({ varies }) => varies);
  const { collections, controls, handlers } = ir.parent;
  const ofParent = [...collections, ...controls].map(({ id }) => id).concat(handlers.map((name) => `scwin.${name}`));
  return {
    unchecked: () => [
      ...varying.map(
        ({ id }) => `that ${id || "a submission"} is sent and its reply arrives, since the script computes it`,
      ),
      ...(unshown.length ? [`the handlers of ${unshown.join(", ")}, which no generator has made on opening`] : []),
      ...(ofParent.length ? [`the real parent: its ${ofParent.join(", ")} had made-up values`] : []),
    ],
    mounted(page) {
      unshown = unshownIn(page, ir);
      return declarationProblems(page, ir);
    },
    reply: (page, source, reply) =>
      source.target
        .filter(({ id, key }) => !holds(page, id, reply[key ?? id]))
        .map(({ id }) => `The reply to ${source.id} did not reach ${id}.`),
  };
}

/** The repeated components with a handler that the tour will not come upon. */
function unshownIn(page: Page, ir: Ir): string[] {
  const generators = componentsIn(ir.body).filter(({ name }) => name === "Generator");
  const repeated = new Set(generators.flatMap(({ children }) => children.flatMap(componentsIn)));
  const shown = [...page.controls].filter(({ row }) => row).map((control) => control.getOriginalID());
  const unshown = [...repeated].filter(({ props }) => props.ev && !(props.id && shown.includes(props.id)));
  return unshown.map(({ name, props }) => props.id ?? `a ${name} with no id`);
}

function holds(page: Page, id: string, data?: Json): boolean {
  if (!data || !page.members.has(id)) return false;
  const sent: Json[] = [data].flat();
  const held: Json[] = [page.collection(id).payload()].flat().slice(-sent.length);
  return sent.every((row, at) =>
    Object.entries(row).every(([key, value]) => String(held[at]?.[key]) === String(value)),
  );
}
