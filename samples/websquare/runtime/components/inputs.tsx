import { type ChangeEvent, type FocusEvent, type KeyboardEvent, useState } from "react";
import { SpinnerControl, type SpinnerProps } from "../controls/spinner.ts";
import { ValueControl, type ValueProps } from "../controls/value.ts";
import { formatDate } from "../services/formats.ts";
import { permitted } from "../services/validation.ts";
import { elementProps, useControl } from "./use-control.ts";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** While it has the focus, a field holds the bare text. Leaving it or pressing Enter stores that and formats it. */
function useTyping(control: ValueControl) {
  const [typed, setTyped] = useState<string>();
  const [hasFocus, setFocus] = useState(false);
  const { placeholder, maxLength, mandatory } = control.props;
  const element = elementProps(control, "w2-input");
  const store = () => {
    if (typed !== undefined) control.enter(typed);
    setTyped(undefined);
  };
  return {
    ...element,
    placeholder,
    maxLength,
    required: mandatory,
    disabled: control.getDisabled(),
    readOnly: control.getReadOnly(),
    value: typed ?? (hasFocus ? String(control.getValue()) : control.getFormattedValue()),
    onChange: ({ target }: ChangeEvent<Field>) => {
      const text = permitted(target.value, control.props);
      if (hasFocus) setTyped(text);
      else control.enter(text);
    },
    onFocus: (event: FocusEvent) => {
      setFocus(true);
      element.onFocus(event);
    },
    onBlur: (event: FocusEvent) => {
      store();
      setFocus(false);
      element.onBlur(event);
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === "Enter" || control.events.onkeydown) store();
      element.onKeyDown(event);
    },
    onKeyUp: (event: KeyboardEvent) => {
      if (control.events.onkeyup) store();
      element.onKeyUp(event);
    },
  };
}

export function Input(props: ValueProps) {
  return <input {...useTyping(useControl(ValueControl, props))} />;
}

export function Secret(props: ValueProps) {
  return <input type="password" {...useTyping(useControl(ValueControl, props))} />;
}

export function TextArea(props: ValueProps) {
  return <textarea {...useTyping(useControl(ValueControl, props))} />;
}

/** A number outside the limits may be the start of one inside them, so it waits until the field is left. */
export function Spinner(props: SpinnerProps) {
  const control = useControl(SpinnerControl, props);
  const [typed, setTyped] = useState<string>();
  const element = elementProps(control, "w2-input");
  return (
    <input
      {...element}
      type="number"
      min={props.min}
      max={props.max}
      step={props.increment}
      disabled={control.getDisabled()}
      readOnly={control.getReadOnly()}
      value={typed ?? control.getValue()}
      onChange={({ target: { value } }) => {
        const isAllowed = value !== "" && control.withinLimits(Number(value)) === Number(value);
        setTyped(isAllowed ? undefined : value);
        if (isAllowed) control.enter(value);
      }}
      onBlur={(event) => {
        if (typed) control.enter(typed);
        setTyped(undefined);
        element.onBlur(event);
      }}
      onKeyDown={(event) => {
        if (props.inputReadOnly && !["ArrowUp", "ArrowDown", "Tab"].includes(event.key)) event.preventDefault();
        element.onKeyDown(event);
      }}
    />
  );
}

/** Its value is `yyyyMMdd`, or `yyyyMM` for a month. */
export function Calendar(props: ValueProps & { calendarValueType?: string }) {
  const control = useControl(ValueControl, props);
  const isMonth = props.calendarValueType === "yearMonth";
  return (
    <input
      {...elementProps(control, "w2-input")}
      type={isMonth ? "month" : "date"}
      disabled={control.getDisabled()}
      readOnly={control.getReadOnly()}
      value={formatDate(control.getValue(), isMonth ? "yyyy-MM" : "yyyy-MM-dd")}
      onChange={({ target }) => control.enter(target.value.replaceAll("-", ""))}
    />
  );
}
