/** The smoke test: the source's components are there and wired, and each reply reaches its targets. */
import type { Control, Json, Page } from "#runtime";
import { componentsIn, type Ir, type IrComponent } from "./ir.ts";
import type { Checks } from "./tour.ts";

export function smokeChecks(ir: Ir): Checks {
  return {
    mounted(page) {
      const unclaimed = new Set(page.controls);
      const wanted = componentsIn(ir.body).filter(
        ({ name, props }) => name !== "Body" && (props.id || props.bind || props.ev || props.dataList),
      );
      const problems = wanted.flatMap((component) => {
        const control = [...unclaimed].find((one) => matches(one, component));
        if (control && unclaimed.delete(control)) return [];
        const { id, bind, value } = component.props;
        return `The ${component.name} ${id ?? bind ?? value ?? ""} is missing, or lacks its data or a handler.`;
      });
      const isEmpty = ir.body.children.length > 0 && !document.querySelector(".w2-body > *, .w2-body:not(:empty)");
      return isEmpty ? ["The screen shows nothing."] : problems;
    },
    reply: (page, source, reply) =>
      source.target
        .filter(({ id, key }) => !holds(page, id, reply[key ?? id]))
        .map(({ id }) => `The reply to ${source.id} did not reach ${id}.`),
  };
}

function matches(control: Control, { props }: IrComponent): boolean {
  const declared: Json = control.declared;
  const { scwin } = control.page;
  const isWired = ([event, { "(code)": code }]: [string, Json]) => {
    const name = /^scwin\.([\w$]+)$/.exec(code)?.[1];
    return !name || !(name in scwin) || control.events[event] === scwin[name];
  };
  const columns = (of: Json) => String(of.body?.flat().map(({ id }: Json) => id));
  const isSame = ["id", "bind", "dataList"].every((prop) => declared[prop] === props[prop]);
  return isSame && columns(declared) === columns(props) && Object.entries<Json>(props.ev ?? {}).every(isWired);
}

function holds(page: Page, id: string, data?: Json): boolean {
  if (!data || !page.members.has(id)) return false;
  const sent: Json[] = [data].flat();
  const held: Json[] = [page.collection(id).payload()].flat().slice(-sent.length);
  return sent.every((row, at) =>
    Object.entries(row).every(([key, value]) => String(held[at]?.[key]) === String(value)),
  );
}
