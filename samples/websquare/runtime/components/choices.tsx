import { useId, useLayoutEffect } from "react";
import { ChoiceControl, type ChoiceProps, type Item, SelectControl } from "../controls/choice.ts";
import { elementProps, useControl } from "./use-control.ts";

function useChoice(kind: typeof ChoiceControl, props: ChoiceProps): ChoiceControl {
  const control = useControl(kind, props);
  useLayoutEffect(() => control.storeDefault(), [control, control.getItemCount()]);
  return control;
}

/** A value that no item has is shown as it is, and not as the first item. */
export function Options({ items, value }: { items: Item[]; value: string }) {
  const all = items.some((item) => item.value === value) ? items : [{ label: value, value }, ...items];
  return all.map((item, at) => (
    <option key={at} value={item.value}>
      {item.label}
    </option>
  ));
}

export function Select(props: ChoiceProps) {
  const control = useChoice(SelectControl, props);
  const value = String(control.getValue());
  return (
    <select
      {...elementProps(control, "w2-input")}
      disabled={control.getDisabled() || control.getReadOnly()}
      value={value}
      onChange={({ target }) => control.enter(target.value)}
    >
      <Options items={control.items} value={value} />
    </select>
  );
}

export function Radios(props: ChoiceProps) {
  const control = useChoice(ChoiceControl, props);
  const isChosen = (value: string) => value === String(control.getValue());
  return <Boxes control={control} type="radio" isChosen={isChosen} choose={(value) => control.enter(value)} />;
}

export function CheckBoxes(props: ChoiceProps) {
  const control = useChoice(ChoiceControl, props);
  const isChosen = (value: string) => control.getValueArray().includes(value);
  const toggle = (toggled: string) => {
    const values = control.items.map(({ value }) => value);
    control.enter(values.filter((value) => isChosen(value) !== (value === toggled)).join(" "));
  };
  return <Boxes control={control} type="checkbox" isChosen={isChosen} choose={toggle} />;
}

interface BoxesProps {
  control: ChoiceControl;
  type: "radio" | "checkbox";
  isChosen(value: string): boolean;
  choose(value: string): void;
}

function Boxes({ control, type, isChosen, choose }: BoxesProps) {
  const name = useId();
  const disabled = control.getDisabled() || control.getReadOnly();
  return (
    <span {...elementProps(control, "w2-boxes")}>
      {control.items.map(({ label, value }, at) => (
        <label key={at}>
          <input {...{ type, name, value, disabled }} checked={isChosen(value)} onChange={() => choose(value)} />
          {label}
        </label>
      ))}
    </span>
  );
}
