import { createContext, type SyntheticEvent, useContext, useLayoutEffect, useState, useSyncExternalStore } from "react";
import type { Control } from "../controls/control.ts";
import type { Page } from "../page.ts";

export const PageContext = createContext<Page | null>(null);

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
  const [control] = useState(() => (props.id ? page.control(props.id, kind) : new kind(page, "")));
  control.declared = props;
  useLayoutEffect(() => control.mount(), [control]);
  return control;
}

/** The attributes and events of a component's outermost element. */
export function elementProps(control: Control, ownClass = "") {
  const { id, className = "", style, title, tabIndex } = control.props;
  const forward = (name: string) => (event: SyntheticEvent) => void control.emit(name, event.nativeEvent);
  return {
    ref: (element: HTMLElement | null) => void (control.element = element),
    id,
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
