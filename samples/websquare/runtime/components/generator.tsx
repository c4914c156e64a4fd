import { Children, createElement, isValidElement, type ReactNode } from "react";
import { ChoiceControl, SelectControl } from "../controls/choice.ts";
import { Control, type ControlProps } from "../controls/control.ts";
import { GeneratorControl, type GeneratorProps, type Repeated } from "../controls/generator.ts";
import { SpinnerControl } from "../controls/spinner.ts";
import { ValueControl } from "../controls/value.ts";
import { Button, Group, Image, Text } from "./basic.tsx";
import { CheckBoxes, Radios, Select } from "./choices.tsx";
import { Calendar, Input, Secret, Spinner, TextArea } from "./inputs.tsx";
import { elementProps, RowContext, useControl } from "./use-control.ts";

/** The components that can be repeated. `REPEATABLE` in rules/vocabulary.py names the same. */
const KINDS = new Map<unknown, Repeated["kind"]>([
  [Group, Control],
  ...[Text, Button, Image, Input, Secret, TextArea, Calendar].map((one) => [one, ValueControl] as const),
  [Spinner, SpinnerControl],
  [Select, SelectControl],
  [Radios, ChoiceControl],
  [CheckBoxes, ChoiceControl],
  [Generator, GeneratorControl],
]);

export function Generator({ tag = "div", ...props }: GeneratorProps & { tag?: string }) {
  const control = useControl(GeneratorControl, withRepeated(props));
  const rows = control.rows.map((row) => (
    <RowContext key={row.number} value={row}>
      {props.children}
    </RowContext>
  ));
  return createElement(tag, elementProps(control), rows);
}

function withRepeated(props: GeneratorProps): GeneratorControl["declared"] {
  return { ...props, repeated: repeatedIn(props.children) };
}

/** What lies inside a further generator belongs to the rows of that one. */
function repeatedIn(children: ReactNode): Repeated[] {
  return Children.toArray(children).flatMap((child) => {
    if (!isValidElement<ControlProps>(child)) return [];
    if (child.type === Generator) return { kind: GeneratorControl, props: withRepeated(child.props) };
    const kind = KINDS.get(child.type);
    return [...(kind ? [{ kind, props: child.props }] : []), ...repeatedIn(child.props.children)];
  });
}
