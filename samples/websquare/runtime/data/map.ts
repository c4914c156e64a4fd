import type { Page } from "../page.ts";
import type { Json, Loose } from "../types.ts";
import { Collection, type CollectionOptions, stored } from "./collection.ts";

/** One record, which remembers its values as they were last received. */
export class DataMap extends Collection {
  private values: Json;
  private original: Json;

  constructor(page: Page, id: string, options: CollectionOptions) {
    super(page, id, options);
    this.values = this.record(options.data?.[0]);
    this.original = { ...this.values };
  }

  get(key: string): Loose {
    return this.values[key];
  }

  /** A key that the map does not declare is not stored. */
  set(key: string, value: Loose): void {
    if (this.options.firstSet && !this.field(key)) this.fields.push({ id: key });
    const field = this.field(key);
    if (!field) return;
    const change = { key, oldValue: this.values[key], newValue: stored(field, value) };
    if (change.oldValue === change.newValue) return;
    this.values[key] = change.newValue;
    this.changed();
    this.emit("onmodelchange", change);
  }

  getJSON(): Loose {
    return { ...this.values };
  }

  setJSON(data: Json): void {
    for (const [key, value] of Object.entries(data ?? {})) this.set(key, value);
  }

  setEmptyValue(): void {
    for (const { id } of this.fields) this.set(id, "");
  }

  getModifiedKey(): string[] {
    return this.fields.map(({ id }) => id).filter((id) => this.values[id] !== this.original[id]);
  }

  getModifiedIndex(): number[] {
    return this.getModifiedKey().map((key) => this.fields.findIndex(({ id }) => id === key));
  }

  getModifiedJSON(): Loose {
    return Object.fromEntries(this.getModifiedKey().map((key) => [key, this.values[key]]));
  }

  /** Take the present values as unmodified. */
  reform(): void {
    this.original = { ...this.values };
  }

  initRowStatus(): void {
    this.reform();
  }

  undo(): void {
    this.setJSON(this.original);
  }

  reset(): void {
    this.receive(this.options.data?.[0] ?? {});
  }

  payload(): Json {
    return this.getJSON();
  }

  receive(data: Json): void {
    this.setJSON({ ...this.record(), ...data });
    this.reform();
  }
}
