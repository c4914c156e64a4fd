/** The part of the IR that the layers read. rules/ir.py describes it. */
import type { Field, Json, Part } from "#runtime";

export interface IrCollection {
  id: string;
  kind: "dataMap" | "dataList";
  options: { fields: Field[]; firstSet?: boolean };
  todo: string[];
}

export interface IrSubmission {
  id: string;
  options: { action: string; method?: string };
  ref: Part[];
  target: Part[];
  owner?: string;
  takes_data: boolean;
  varies: boolean;
}

export interface IrComponent {
  name: string;
  props: Json;
  children: (IrComponent | string)[];
  todo: string[];
}

export interface IrParent {
  collections: IrCollection[];
  controls: { id: string; kind: "Control" | "ValueControl" | "ChoiceControl" | "SelectControl"; items: Json[] }[];
  handlers: string[];
}

export interface Ir {
  title: string;
  collections: IrCollection[];
  aliases: { id: string; kind: IrCollection["kind"]; scope: string; fields: string[] }[];
  parent: IrParent;
  submissions: IrSubmission[];
  dynamic_submissions: IrSubmission[];
  body: IrComponent;
  unconverted: Record<string, string>;
  parameters: Json;
  reply: Json;
  unsupported: string[];
  /** Not from the source: those of `unsupported` that the output says are done. */
  written: string[];
}

/** Whether the output has code for a mark of this part, which may therefore do more than the rules made of it. */
export function isWritten(ir: Ir, { todo }: IrComponent | IrCollection): boolean {
  return todo.some((why) => ir.written.includes(why));
}

export function componentsIn(component: IrComponent | string): IrComponent[] {
  return typeof component === "string" ? [] : [component, ...component.children.flatMap(componentsIn)];
}

/** An alias is given the fields that the screen uses, and takes any others. */
export function collectionOf(ir: Ir, id: string): IrCollection | undefined {
  const alias = ir.aliases.find((one) => one.id === id);
  if (!alias) return ir.collections.find((one) => one.id === id);
  return {
    id,
    kind: alias.kind,
    options: { fields: alias.fields.map((field) => ({ id: field })), firstSet: true },
    todo: [],
  };
}
