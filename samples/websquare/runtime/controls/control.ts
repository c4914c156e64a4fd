import type { CSSProperties, ReactNode } from "react";
import { type Events, Member } from "../member.ts";
import type { Loose } from "../types.ts";
import type { GeneratedRow } from "./generator.ts";

export interface ControlProps {
  id?: string;
  className?: string;
  style?: CSSProperties;
  title?: string;
  tabIndex?: number;
  disabled?: boolean;
  /** Values that a screen keeps on a component, such as `userData1`. */
  userData?: Record<string, Loose>;
  ev?: Events;
  children?: ReactNode;
}

/** A component as a script sees it. Its state starts from the component's props. */
export class Control<Props extends ControlProps = ControlProps> extends Member {
  /** Set by the component each time it renders. */
  declared = {} as Props;
  element: HTMLElement | null = null;
  /** Of a control that a generator has made. */
  row?: GeneratedRow;
  private overrides: Partial<Props> = {};

  get props(): Props {
    return { ...this.declared, ...this.overrides };
  }

  get events(): Events {
    return this.declared.ev ?? {};
  }

  /** Called once the component is on the page, before `onpageload`. Returns what undoes it. */
  mount(): () => void {
    this.page.controls.add(this);
    return () => this.page.controls.delete(this);
  }

  /** The id in the source. A generator gives each repetition another. */
  getOriginalID(): Loose {
    return this.declared.id;
  }

  getGenerator(): Loose {
    return this.row?.generator;
  }

  /** Another control of the same row. */
  getGeneratedComponent(id: string): Loose {
    return this.row?.generator.getChild(this.getGeneratedIndex(), id);
  }

  getGeneratedIndex(): number {
    return this.row?.generator.rows.indexOf(this.row) ?? -1;
  }

  show(display = ""): void {
    this.setStyle("display", display);
  }

  hide(): void {
    this.setStyle("display", "none");
  }

  getStyle(name: string): Loose {
    return this.props.style?.[camelCase(name) as keyof CSSProperties] ?? "";
  }

  setStyle(name: string, value: Loose): void {
    this.change({ style: { ...this.props.style, [camelCase(name)]: value } });
  }

  hasClass(name: string): boolean {
    return this.classes().includes(name);
  }

  addClass(name: string): void {
    this.change({ className: [...new Set([...this.classes(), name])].join(" ") });
  }

  removeClass(name: string): void {
    this.change({
      className: this.classes()
        .filter((one) => one !== name)
        .join(" "),
    });
  }

  toggleClass(name: string): void {
    if (this.hasClass(name)) this.removeClass(name);
    else this.addClass(name);
  }

  getDisabled(): boolean {
    return this.props.disabled ?? false;
  }

  /** A group disables what is in it. */
  setDisabled(disabled: boolean): void {
    for (const control of [this, ...this.descendants()]) control.change({ disabled });
  }

  getUserData(key: string): Loose {
    return this.props.userData?.[key];
  }

  setUserData(key: string, value: Loose): void {
    this.change({ userData: { ...this.props.userData, [key]: value } });
  }

  /** After the render that the script has caused, which may enable the element. */
  focus(): void {
    setTimeout(() => (this.element?.querySelector("input") ?? this.element)?.focus());
  }

  click(): void {
    this.element?.click();
  }

  descendants(): Control[] {
    return [...this.page.controls].filter((one) => one !== this && this.element?.contains(one.element));
  }

  protected change(props: Partial<Props> | ControlProps): void {
    Object.assign(this.overrides, props);
    this.page.changed();
  }

  private classes(): string[] {
    return this.props.className?.split(/\s+/).filter(Boolean) ?? [];
  }
}

function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
}
