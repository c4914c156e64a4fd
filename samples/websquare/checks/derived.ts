/** Made-up data in the shape that a screen declares, for when there is no capture. */
import { DataList, DataMap, type Field, type Host, type Json, Page, partsOf, type Submission } from "#runtime";
import type { Ir } from "./ir.ts";

export function sampleRows(fields: Field[], count = 2): Json[] {
  const value = ({ id, name, dataType, ignoreStatus }: Field, number: number) => {
    if (ignoreStatus) return "";
    if (dataType === "number") return number;
    if (dataType === "date") return `2024010${number}`;
    // Equal values in two columns would make a row its own parent.
    return `${name && fields.filter((one) => one.name === name).length === 1 ? name : id} ${number}`;
  };
  return Array.from({ length: count }, (_, at) =>
    Object.fromEntries(fields.map((one) => [one.id, value(one, at + 1)])),
  );
}

export function sampleData(fields: Field[], isList: boolean): Json {
  return isList ? sampleRows(fields) : sampleRows(fields)[0];
}

/** Data for each target of a running submission. */
export function sampleReply({ page, target }: Submission): Json {
  const entries = partsOf(target)
    .filter(({ id }) => page.members.has(id))
    .map(({ id, key }) => {
      const collection = page.collection(id);
      return [key ?? id, sampleData(collection.fields, collection instanceof DataList)];
    });
  return Object.fromEntries(entries);
}

/** The parent's collection that an alias names, for a screen that is shown with no parent. */
export function standIn(aliases: Ir["aliases"], name: string, host: Host): DataMap | DataList | undefined {
  const alias = aliases.find(({ scope }) => scope.split("/").at(-1) === name);
  if (!alias) return undefined;
  const fields = alias.fields.map((id) => ({ id }));
  const parent = new Page({ title: "", frame: {}, build: () => null }, host);
  return parent[alias.kind](name, { fields, firstSet: true, data: sampleRows(fields) });
}
