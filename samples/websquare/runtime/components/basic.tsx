/** Components that take no input but a click. */
import { createElement, type CSSProperties } from "react";
import { Control, type ControlProps } from "../controls/control.ts";
import { ValueControl, type ValueProps } from "../controls/value.ts";
import { elementProps, useControl } from "./use-control.ts";

interface Markup {
  tag?: string;
  /** HTML attributes, such as `colSpan`. */
  attributes?: Record<string, string>;
}

const EMPTY_TAGS = ["col", "br", "hr", "input", "img"];

export function Group({ tag = "div", attributes, ...props }: ControlProps & Markup) {
  const control = useControl(Control, props);
  return createElement(
    tag,
    { ...attributes, ...elementProps(control) },
    EMPTY_TAGS.includes(tag) ? null : props.children,
  );
}

export function Text({ tag = "span", attributes, ...props }: ValueProps & Markup) {
  const control = useControl(ValueControl, props);
  const text = EMPTY_TAGS.includes(tag) ? null : withLineBreaks(control.getFormattedValue());
  return createElement(tag, { ...attributes, ...elementProps(control, "w2-text") }, text);
}

export function Button(props: ValueProps) {
  const control = useControl(ValueControl, props);
  return (
    <button type="button" {...elementProps(control, "w2-button")} disabled={control.getDisabled()}>
      {withLineBreaks(String(control.getValue()))}
      {props.children}
    </button>
  );
}

export function Image(props: ValueProps & { alt?: string }) {
  const control = useControl(ValueControl, props);
  return <img {...elementProps(control)} src={control.getValue() || undefined} alt={props.alt ?? ""} />;
}

/** Stands where a component could not be converted. */
export function Manual({ what }: { what: string }) {
  return <div className="w2-manual">Not converted yet: {what}</div>;
}

/** Labels and messages break lines with `<br>`. Any other markup in them stays text. */
export function withLineBreaks(text: string): string {
  return text.replace(/<br\s*\/?>/gi, "\n").replaceAll("&nbsp;", "\u00a0");
}

/** A style as the source has it, which may name properties that React's types do not know. */
export function style(declarations: Record<string, string>): CSSProperties {
  return declarations;
}
