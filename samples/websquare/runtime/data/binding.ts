import type { Page } from "../page.ts";
import type { Loose } from "../types.ts";
import type { Field } from "./collection.ts";
import { DataList } from "./list.ts";
import type { DataMap } from "./map.ts";

/** The value that `collection.field` names: a map's key, or a column of a list's current row. */
export class Binding {
  readonly collection: DataMap | DataList;
  readonly key: string;

  constructor(page: Page, path: string) {
    const [id, key] = path.replace(/^data:/, "").split(".");
    this.collection = page.collection(id);
    this.key = key;
  }

  get field(): Field | undefined {
    return this.collection.field(this.key);
  }

  /** False for a list with no current row. */
  get hasValue(): boolean {
    return !(this.collection instanceof DataList) || this.collection.getRowPosition() !== null;
  }

  get value(): Loose {
    const { collection, key } = this;
    return collection instanceof DataList
      ? collection.getCellData(collection.getRowPosition(), key)
      : (collection.get(key) ?? "");
  }

  set value(value: Loose) {
    const { collection, key } = this;
    if (collection instanceof DataList) collection.setCellData(collection.getRowPosition(), key, value);
    else collection.set(key, value);
  }
}
