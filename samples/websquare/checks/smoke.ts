/** The smoke test: what the source declares is in the screen, and each reply reaches its targets. */
import type { Json, Page } from "#runtime";
import { declarationProblems } from "./declarations.ts";
import type { Ir } from "./ir.ts";
import type { Checks } from "./tour.ts";

export function smokeChecks(ir: Ir): Checks {
  return {
    unchecked: () =>
      [...ir.submissions, ...ir.dynamic_submissions]
        .filter(({ varies }) => varies)
        .map(({ id }) => `that ${id || "a submission"} is sent and its reply arrives, since the script computes it`),
    mounted: (page) => declarationProblems(page, ir),
    reply: (page, source, reply) =>
      source.target
        .filter(({ id, key }) => !holds(page, id, reply[key ?? id]))
        .map(({ id }) => `The reply to ${source.id} did not reach ${id}.`),
  };
}

function holds(page: Page, id: string, data?: Json): boolean {
  if (!data || !page.members.has(id)) return false;
  const sent: Json[] = [data].flat();
  const held: Json[] = [page.collection(id).payload()].flat().slice(-sent.length);
  return sent.every((row, at) =>
    Object.entries(row).every(([key, value]) => String(held[at]?.[key]) === String(value)),
  );
}
