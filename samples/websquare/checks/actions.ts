/** What the tour does to a screen. */
import {
  ChoiceControl,
  type Control,
  DataList,
  GridControl,
  PageListControl,
  type Page,
  TabsControl,
  TreeControl,
  ValueControl,
} from "#runtime";
import { sampleRows } from "./derived.ts";

export interface Action {
  name: string;
  perform(): void;
}

/** A click on every button, hidden ones too, and one use of each other control that has a handler. */
export function actionsOn(page: Page): Action[] {
  const names: string[] = [];
  return [...page.controls].flatMap((control): Action[] => {
    const plain = control.id || (control instanceof ValueControl && control.props.value) || "a component with no id";
    const isUsed = control.element?.tagName === "BUTTON" || Object.keys(control.events).length > 0;
    const earlier = names.filter((one) => one === plain).length;
    if (isUsed) names.push(plain);
    const name = earlier ? `${plain} (${earlier + 1})` : plain;
    const has = (event: string) => control.events[event] !== undefined;
    const click = (selector: string, what: string, events = ["click"]): Action => ({
      name: `${what} ${name}`,
      perform: () =>
        events.forEach((event) =>
          dispatch(selector ? control.element?.querySelector(selector) : control.element, event),
        ),
    });
    const twice = ["click", "dblclick"];
    if (control instanceof GridControl) {
      if (!Object.values(control.events).some(Boolean)) return [];
      return [
        click("tbody tr:last-child td", "a double click in", twice),
        click("td button:not(.w2-fold)", "a button in"),
      ];
    }
    if (control instanceof TreeControl) return [click("li", "a double click in", twice)];
    if (control instanceof PageListControl) return [click("[aria-current=true]", "a click in")];
    if (control instanceof TabsControl) return [click("[role=tab]:last-child", "a click in")];
    if (control instanceof ValueControl && (has("onviewchange") || has("onchange"))) {
      return [
        { name: `a change of ${name}`, perform: () => valuesFor(control).forEach((value) => control.enter(value)) },
      ];
    }
    const isClicked = control.element?.tagName === "BUTTON" || has("onclick") || has("ondblclick");
    if (!isClicked) return [];
    const perform = () =>
      control.getDisabled() ? control.emit("onclick", new MouseEvent("click")) : click("", "", twice).perform();
    return [{ name: `a click on ${name}`, perform }];
  });
}

/** Give each grid a focused row. With a grid that has none, that is as after a search. */
export function selectRows(page: Page, searched: string[]): void {
  for (const list of listsOf(page)) {
    if (!list.getRowCount() && searched.includes(list.id)) list.setJSON(sampleRows(list.fields));
  }
  for (const control of page.controls) {
    const hasRows = control instanceof GridControl || control instanceof TreeControl;
    if (hasRows && control.list.getRowPosition() === null) control.list.setRowPosition(0);
  }
}

/** Fill the empty inputs, and change one row of each list that is sent, so that a save has something to save. */
export function edit(page: Page, sent: string[]): void {
  for (const control of page.controls) {
    if (isInput(control) && control.getValue() === "") control.setValue(valuesFor(control).at(-1));
  }
  for (const list of listsOf(page).filter(({ id }) => sent.includes(id))) {
    if (!list.getRowCount()) list.setJSON(sampleRows(list.fields));
    const field = list.fields.findLast(({ ignoreStatus }) => !ignoreStatus);
    if (field) list.setCellData(0, field.id, field.dataType === "date" ? "20241231" : 7);
  }
}

function listsOf(page: Page): DataList[] {
  return [...page.members.values()].filter((member) => member instanceof DataList);
}

function isInput(control: Control): control is ValueControl {
  return control instanceof ValueControl && ["INPUT", "TEXTAREA", "SELECT"].includes(control.element?.tagName ?? "");
}

/** Each input gets a value of its own, so that one cannot pass for another. */
function valuesFor(control: ValueControl): string[] {
  if (control instanceof ChoiceControl) return control.items.map(({ value }) => value);
  const { isEmail, isHangul, minLength = 1, maxLength } = control.props;
  const number = [...control.page.controls].filter(isInput).indexOf(control) + 1;
  const date = new Date(Date.UTC(2024, 0, number)).toISOString();
  if (control.element?.getAttribute("type") === "date") return [date.slice(0, 10).replaceAll("-", "")];
  if (isEmail) return [`user${number}@example.com`];
  const text = isHangul ? String.fromCharCode("가".charCodeAt(0) + number) : String(number);
  return [text.padEnd(minLength, text).slice(0, maxLength)];
}

function dispatch(element: Element | null | undefined, event: string): void {
  element?.dispatchEvent(new MouseEvent(event, { bubbles: true }));
}
