import { createContext, type SyntheticEvent, useContext, useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { Control } from "../controls/control.ts";
import type { GeneratedRow } from "../controls/generator.ts";
import type { Page } from "../page.ts";

export const PageContext = createContext<Page | null>(null);
export const RowContext = createContext<GeneratedRow | undefined>(undefined);

/** The page around a component, which renders again whenever the page changes. */
export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("A screen's components work only inside a <ScreenView>.");
  useSyncExternalStore(page.subscribe, () => page.version);
  return page;
}

/** The control behind a component: the one that the script holds, if the component has an id. */
export function useControl<C extends Control>(kind: new (page: Page, id: string) => C, props: C["declared"]): C {
  const page = usePage();
  const row = useContext(RowContext);
  const [control] = useState(() => {
    const id = props.id && (row?.controls.get(props.id)?.id ?? props.id);
    return Object.assign(id ? page.control(id, kind) : new kind(page, ""), { row });
  });
  control.declared = props;
  useLayoutEffect(() => control.mount(), [control]);
  return control;
}

/** The attributes and events of a component's outermost element. */
export function elementProps(control: Control, ownClass = "") {
  const { className = "", style, title, tabIndex } = control.props;
  const forward = (name: string) => (event: SyntheticEvent) => void control.emit(name, event.nativeEvent);
  return {
    ref: (element: HTMLElement | null) => void (control.element = element),
    id: control.id || undefined,
    className: `${ownClass} ${className}`.trim() || undefined,
    style,
    title,
    tabIndex,
    onClick: forward("onclick"),
    onDoubleClick: forward("ondblclick"),
    onKeyDown: forward("onkeydown"),
    onKeyUp: forward("onkeyup"),
    onFocus: forward("onfocus"),
    onBlur: forward("onblur"),
  };
}
