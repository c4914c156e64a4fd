/** The source's components and collections are in the screen: in their order, with their labels, data and handlers. */
import { Collection, type Control, GeneratorControl, type Json, type Loose, type Page } from "#runtime";
import { componentsIn, type Ir, type IrComponent, isWritten } from "./ir.ts";

/** Props that a person may change. `ev`, `style` and `children` are compared in their own ways. */
const FREE_PROPS = [
  "className",
  "width",
  "textAlign",
  "tabIndex",
  "tag",
  "attributes",
  "screen",
  "repeated",
  "unconverted",
];
const MOST_PROBLEMS = 5;

export function declarationProblems(page: Page, ir: Ir): string[] {
  const isEmpty = ir.body.children.length > 0 && !document.querySelector(".w2-body > *, .w2-body:not(:empty)");
  if (isEmpty) return ["The screen shows nothing."];
  const title = differences("its title", page.screen.title, ir.title).map((how) => `The screen has ${how}.`);
  return [...title, ...collectionProblems(page, ir), ...componentProblems(page, ir)].slice(0, MOST_PROBLEMS);
}

function collectionProblems(page: Page, ir: Ir): string[] {
  return ir.collections.flatMap((source) => {
    const collection = page.members.get(source.id);
    if (!(collection instanceof Collection)) return `The ${source.kind} ${source.id} is missing.`;
    const found = differences("", collection.options, source.options, isWritten(ir, source));
    return found.map((how) => `The ${source.kind} ${source.id} has ${how}.`);
  });
}

/** The screen may have more components than the source. */
function componentProblems(page: Page, ir: Ir): string[] {
  const controls = inDocumentOrder(page);
  let next = 0;
  return componentsIn(ir.body)
    .filter(saysSomething)
    .flatMap((component) => {
      const { id, bind, value } = component.props;
      const name = `The ${component.name} ${id ?? bind ?? JSON.stringify(value ?? textIn(component.children))}`;
      const isIt = (control: Control) => (id ? control.id === id : !differencesOf(control, component, ir).length);
      const at = controls.findIndex((control, place) => place >= next && isIt(control));
      if (at < 0)
        return `${name} is ${controls.some(isIt) ? "not in its place" : "missing, or is not as in the source"}.`;
      next = at + 1;
      return differencesOf(controls[at], component, ir).map((how) => `${name} has ${how}.`);
    });
}

function inDocumentOrder(page: Page): Control[] {
  const declared = [...page.controls].filter(({ row }) => !row);
  const byElement = new Map(declared.map((control) => [control.element as Element, control]));
  return [...document.querySelectorAll("*")].flatMap((element) => byElement.get(element) ?? []).flatMap(withRepeated);
}

/** A generator is followed by what it repeats, once, however many rows it has. */
function withRepeated(control: Control): Control[] {
  const repeated = control instanceof GeneratorControl ? control.props.repeated : [];
  const inside = repeated.map(({ kind, props }) =>
    Object.assign(new kind(control.page, props.id ?? ""), { declared: props }),
  );
  return [control, ...inside.flatMap(withRepeated)];
}

/** All but the groups that only lay others out. */
function saysSomething({ name, props, children }: IrComponent): boolean {
  if (name === "Group") return Boolean(props.id || props.ev || textIn(children));
  return name !== "Body" && name !== "Manual";
}

function textIn(children: unknown): string {
  return [children]
    .flat()
    .filter((child) => typeof child === "string")
    .join(" ")
    .trim();
}

function differencesOf(control: Control, component: IrComponent, ir: Ir): string[] {
  const compared = ({ ev, style, children, ...props }: Json) => ({
    ...props,
    text: textIn(children),
    display: style?.display,
    visibility: style?.visibility,
  });
  const { props, children } = component;
  const { scwin } = control.page;
  const miswired = Object.entries<Json>(props.ev ?? {}).filter(([event, { "(code)": code }]) => {
    const name = /^scwin\.([\w$]+)$/.exec(code)?.[1];
    return name && name in scwin && control.events[event] !== scwin[name];
  });
  return [
    ...differences("", compared(control.declared), compared({ ...props, children }), isWritten(ir, component)),
    ...miswired.map(([event, { "(code)": code }]) => `no ${event} that is ${code}`),
  ];
}

/** Where two values differ, at any depth. Functions are left to the contract. */
function differences(path: string, here: Loose, source: Loose, mayHaveMore = false): string[] {
  if (here === source || source?.["(code)"] || (mayHaveMore && source === undefined)) return [];
  if (!(here instanceof Object && source instanceof Object)) {
    return [`${path} ${JSON.stringify(here) ?? "unset"}, where the source has ${JSON.stringify(source) ?? "none"}`];
  }
  // A collection's rows are keyed by its fields, whose names may be those of free props.
  const isFree = (key: string) => FREE_PROPS.includes(key) && !path.startsWith("data[");
  const keys = Object.keys({ ...source, ...here }).filter((key) => !isFree(key));
  const pathOf = (key: string) => (Array.isArray(source) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
  return keys.flatMap((key) => differences(pathOf(key), here[key], source[key], mayHaveMore));
}
