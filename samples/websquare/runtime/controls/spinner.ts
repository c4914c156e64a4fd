import type { Loose } from "../types.ts";
import { ValueControl, type ValueProps } from "./value.ts";

export interface SpinnerProps extends ValueProps {
  min?: string;
  max?: string;
  increment?: string;
  /** Only the arrows change the value. */
  inputReadOnly?: boolean;
}

/** A number that stays between `min` and `max`. */
export class SpinnerControl extends ValueControl<SpinnerProps> {
  getValue(): Loose {
    const value = super.getValue();
    if (value !== "") return Number(value);
    return this.binding ? "" : this.withinLimits(0);
  }

  setValue(value: Loose): void {
    if (!Number.isNaN(Number(value))) super.setValue(this.withinLimits(Number(value)));
  }

  withinLimits(value: number): number {
    const { min = -Infinity, max = Infinity } = this.props;
    return Math.min(Math.max(value, Number(min)), Number(max));
  }
}
