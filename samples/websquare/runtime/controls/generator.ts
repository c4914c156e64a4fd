import type { Index, Loose } from "../types.ts";
import { Control, type ControlProps } from "./control.ts";

/** A component that a generator repeats. */
export interface Repeated {
  kind: new (page: Control["page"], id: string) => Control<Loose>;
  props: ControlProps;
}

export interface GeneratorProps extends ControlProps {
  /** By id, each repeated component that the runtime lacks. */
  unconverted?: Record<string, string>;
}

/** One repetition. Its controls exist from the start, since a script fills them before React has shown them. */
export class GeneratedRow {
  /** By their ids in the source. */
  readonly controls = new Map<string, Control>();

  constructor(
    readonly generator: GeneratorControl,
    readonly number: number,
  ) {
    for (const { kind, props } of generator.props.repeated) {
      if (!props.id) continue;
      const control = generator.page.control(`${generator.id}_${number}_${props.id}`, kind);
      this.controls.set(props.id, Object.assign(control, { declared: props, row: this }));
    }
  }

  remove(): void {
    for (const control of this.controls.values()) {
      if (control instanceof GeneratorControl) control.removeAll();
      control.page.members.delete(control.id);
    }
  }
}

/** Shows its children once for each row that the script inserts. */
export class GeneratorControl extends Control<GeneratorProps & { repeated: Repeated[] }> {
  rows: GeneratedRow[] = [];
  private inserted = 0;

  /** At the end, unless `index` is that of a row. Returns the new row's index. */
  insertChild(index?: Index): number {
    const at = this.rowAt(index) ? Number(index) : this.rows.length;
    this.rows = this.rows.toSpliced(at, 0, new GeneratedRow(this, this.inserted++));
    this.page.changed();
    return at;
  }

  insert(index?: Index): number {
    return this.insertChild(index);
  }

  getChild(index: Index, id: string): Loose {
    const unconverted = this.props.unconverted?.[id];
    if (unconverted) this.page.manual(unconverted);
    return this.rowAt(index)?.controls.get(id);
  }

  getLength(): number {
    return this.rows.length;
  }

  removeChild(index: Index): void {
    const row = this.rowAt(index);
    row?.remove();
    this.rows = this.rows.filter((one) => one !== row);
    this.page.changed();
  }

  removeAll(): void {
    while (this.rows.length) this.removeChild(0);
  }

  private rowAt(index?: Index): GeneratedRow | undefined {
    return index === null ? undefined : this.rows[Number(index)];
  }
}
