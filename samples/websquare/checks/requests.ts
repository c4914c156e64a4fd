/** The shape of each request, held against one that is derived from the source's declarations. */
import type { Json, Page, Part } from "#runtime";
import { collectionOf, type Ir } from "./ir.ts";
import type { Checks } from "./tour.ts";

const STATUSES: Record<string, string> = { modified: "UCDV", inserted: "C", updated: "U", deleted: "DV" };

export function derivedRequestChecks(ir: Ir): Checks {
  const withOwnData = new Set<string>();
  const varying = [...ir.submissions, ...ir.dynamic_submissions].filter(({ varies }) => varies);
  return {
    unchecked: () => [
      ...[...withOwnData].map((id) => `the data that ${id} sends, which the script builds`),
      ...varying.map(({ id }) => `the request of ${id || "a submission"}, which the script computes`),
    ],
    request({ method, url, body = {}, submission }, source) {
      const expected = `${(source.options.method ?? "post").toUpperCase()} ${source.options.action}`;
      const hasOwnData = source.takes_data && submission.requestData;
      if (hasOwnData) withOwnData.add(source.id);
      const hasQuery = method === "GET" && (hasOwnData || source.ref.length > 0);
      const sent = `${method} ${url}`;
      const isRight = hasQuery ? sent.startsWith(expected) && /[?&]/.test(sent[expected.length]) : sent === expected;
      const problems = isRight ? [] : [`it is ${sent}, not ${expected}`];
      if (hasQuery && !hasOwnData) {
        const query = Object.fromEntries(new URLSearchParams(sent.slice(expected.length + 1)));
        const maps = source.ref.flatMap(({ id }) => collectionOf(ir, id)?.options ?? []);
        const keys = maps.flatMap(({ fields }) => fields.map(({ id }) => id));
        const mayHaveMore = maps.some(({ firstSet }) => firstSet);
        problems.push(...keyProblems("the query", query, keys, mayHaveMore));
      } else if (!hasOwnData) {
        const keys = source.ref.map(({ id, key }) => key ?? id);
        problems.push(...keyProblems("the body", body, keys));
        const present = source.ref.filter(({ id, key }) => (key ?? id) in body);
        problems.push(...present.flatMap((part) => partProblems(ir, submission.page, part, body[part.key ?? part.id])));
      }
      return problems.map((problem) => `The request of ${source.id} differs from the derived one: ${problem}.`);
    },
  };
}

function partProblems(ir: Ir, page: Page, { id, action = "all" }: Part, sent: Json): string[] {
  const collection = collectionOf(ir, id);
  if (!collection) return [`the source has no collection ${id}`];
  const { fields, firstSet } = collection.options;
  const keys = fields.map((field) => field.id);
  if (Array.isArray(sent) !== (collection.kind === "dataList")) return [`${id} is not sent as a ${collection.kind}`];
  if (!Array.isArray(sent)) return keyProblems(id, sent, keys, firstSet);
  const rows: Json[] = [page.collection(id).payload()].flat();
  const selected = rows.filter(({ rowStatus }) => action === "all" || STATUSES[action]?.includes(rowStatus));
  const count = sent.length === selected.length ? [] : [`${id} is not sent with just its rows that are "${action}"`];
  return [...count, ...sent.flatMap((row) => keyProblems(`a row of ${id}`, row, [...keys, "rowStatus"], firstSet))];
}

function keyProblems(what: string, sent: Json, keys: string[], mayHaveMore = false): string[] {
  const extra = mayHaveMore ? [] : Object.keys(sent).filter((key) => !keys.includes(key));
  return [
    ...keys.filter((key) => !(key in sent)).map((key) => `${what} lacks ${key}`),
    ...extra.map((key) => `${what} also has ${key}`),
  ];
}
