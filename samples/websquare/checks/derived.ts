/** Made-up data in the shape that a screen declares, for when there is no capture. */
import {
  ChoiceControl,
  Control,
  DataList,
  DataMap,
  type Field,
  type Host,
  type Json,
  type Loose,
  Page,
  partsOf,
  type Screen,
  SelectControl,
  type Submission,
  ValueControl,
} from "#runtime";
import type { Ir, IrParent } from "./ir.ts";

/** No two columns have equal values: one could pass for the other, or a row be its own parent. */
export function sampleRows(fields: Field[], count = 2): Json[] {
  const value = ({ id, name, dataType, ignoreStatus }: Field, number: number) => {
    if (ignoreStatus) return "";
    const earlier = fields.filter((one) => one.dataType === dataType).findIndex((one) => one.id === id);
    if (dataType === "number") return earlier * count + number;
    if (dataType === "date") return `${2024 + earlier}010${number}`;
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

/** What a screen's popups, and theirs, read from a reply beside its targets. */
export async function popupReplies({ popups = {} }: Screen, seen = new Set<Screen>()): Promise<Json> {
  const reply: Json = {};
  for (const load of Object.values(popups)) {
    const { default: popup, samples } = await load();
    if (!seen.has(popup)) Object.assign(reply, await popupReplies(popup, seen.add(popup)), samples?.reply);
  }
  return reply;
}

/** The parent's collection that an alias names, for a screen that is shown with no parent. */
export function standIn(aliases: Ir["aliases"], name: string, host: Host): DataMap | DataList | undefined {
  const alias = aliases.find(({ scope }) => scope.split("/").at(-1) === name);
  if (!alias) return undefined;
  const fields = alias.fields.map((id) => ({ id }));
  const parent = new Page({ title: "", frame: {}, build: () => null }, host);
  return parent[alias.kind](name, { fields, firstSet: true, data: sampleRows(fields) });
}

const CONTROLS = { Control, ValueControl, ChoiceControl, SelectControl };

/** A parent with sample values, for a screen that is shown with none. Its handlers only tell `onCall` of their calls. */
export function sampleParent(parent: IrParent, host: Host, onCall: (name: string, values: Loose[]) => void): Page {
  const page = new Page({ title: "", frame: {}, build: () => null }, host);
  for (const { id, kind, options } of parent.collections)
    page[kind](id, { ...options, data: sampleRows(options.fields) });
  for (const { id, kind, items } of parent.controls) {
    const choices = items.length ? items : [{ label: `${id} label`, value: `${id} 1` }];
    const control = page.control<Control<Loose>>(id, CONTROLS[kind]);
    control.declared = { id, items: choices, value: choices[0].value };
    control.mount();
  }
  for (const name of parent.handlers) page.scwin[name] = (...values: Loose[]) => onCall(name, values);
  return page;
}
