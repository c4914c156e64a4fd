import { type Events, Member } from "../member.ts";
import type { Page } from "../page.ts";
import type { Json, Loose } from "../types.ts";

export interface Field {
  id: string;
  name?: string;
  dataType?: string;
  defaultValue?: string;
  /** A change of this column leaves the row's status alone, as for a selection box. */
  ignoreStatus?: boolean;
}

export interface CollectionOptions {
  fields: Field[];
  /** Rows to start with. A map takes the first. */
  data?: Json[];
  /** A map takes its keys from the data that it is given. */
  firstSet?: boolean;
  ev?: Events;
}

/** What a DataMap and a DataList share. */
export abstract class Collection extends Member {
  readonly fields: Field[];
  private isBroadcasting = true;

  constructor(
    page: Page,
    id: string,
    readonly options: CollectionOptions,
  ) {
    super(page, id);
    this.fields = [...options.fields];
  }

  get events(): Events {
    return this.options.ev ?? {};
  }

  /** What a submission sends. `action` selects rows by their status. */
  abstract payload(action?: string): Loose;
  /** Take a submission's reply as the unmodified state. */
  abstract receive(data: Loose, append?: boolean): void;
  abstract getModifiedIndex(): number[];

  setBroadcast(isOn: boolean, refresh = false): void {
    this.isBroadcasting = isOn;
    if (refresh) this.page.changed();
  }

  field(key: string | number): Field | undefined {
    return typeof key === "number" ? this.fields[key] : this.fields.find(({ id }) => id === key);
  }

  protected changed(): void {
    if (this.isBroadcasting) this.page.changed();
  }

  /** A value for every field, and for nothing else. */
  protected record(data: Json = {}): Json {
    return Object.fromEntries(this.fields.map((one) => [one.id, stored(one, data?.[one.id] ?? one.defaultValue)]));
  }
}

/** A value as its field keeps it. */
export function stored(field: Field, value: Loose): Loose {
  if (value === undefined || value === null || value === "") return "";
  if (field.dataType === "number") return Number.isNaN(Number(value)) ? value : Number(value);
  return typeof value === "object" ? value : String(value);
}
