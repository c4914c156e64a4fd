import { Binding } from "../data/binding.ts";
import { type Format, formatted } from "../services/formats.ts";
import type { Rule } from "../services/validation.ts";
import type { Loose } from "../types.ts";
import { Control, type ControlProps } from "./control.ts";

export interface ValueProps extends ControlProps, Format, Rule {
  /** `collection.field`, which holds the value in place of the control. */
  bind?: string;
  value?: string;
  readOnly?: boolean;
  placeholder?: string;
}

/** A control with one value: a text, an input, a date or a button's label. */
export class ValueControl<Props extends ValueProps = ValueProps> extends Control<Props> {
  private own?: Loose;

  get binding(): Binding | undefined {
    return this.props.bind ? new Binding(this.page, this.props.bind) : undefined;
  }

  getValue(): Loose {
    return this.binding?.value ?? this.own ?? this.props.value ?? "";
  }

  setValue(value: Loose): void {
    const [oldValue, binding] = [this.getValue(), this.binding];
    if (binding) binding.value = value;
    else this.own = value ?? "";
    this.page.changed();
    if (oldValue !== this.getValue()) this.emit("onchange", { oldValue, newValue: this.getValue() });
  }

  /** A change that the user makes, which a script can tell from its own. */
  enter(value: Loose): void {
    const oldValue = this.getValue();
    this.setValue(value);
    if (oldValue !== this.getValue()) this.emit("onviewchange", { oldValue, newValue: this.getValue() });
  }

  setLabel(label: Loose): void {
    this.setValue(label);
  }

  getFormattedValue(): string {
    return (
      this.page.run(() => formatted(this.getValue(), { dataType: this.binding?.field?.dataType, ...this.props })) ?? ""
    );
  }

  getDisplayFormat(): string {
    return this.props.displayFormat ?? "";
  }

  setDisplayFormat(displayFormat: string): void {
    this.change({ displayFormat } as Partial<Props>);
  }

  getReadOnly(): boolean {
    return this.props.readOnly ?? false;
  }

  setReadOnly(readOnly: boolean): void {
    this.change({ readOnly } as Partial<Props>);
  }

  setSrc(source: string): void {
    this.setValue(source);
  }
}
