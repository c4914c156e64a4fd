import type { Page } from "../page.ts";
import type { Index, Json, Loose } from "../types.ts";
import { type CollectionOptions, stored } from "./collection.ts";
import { type Column, type Row, type RowStatus, Rows } from "./rows.ts";

/** Rows with a status each. To delete a row marks it for the server; to remove it drops it here. */
export class DataList extends Rows {
  constructor(page: Page, id: string, options: CollectionOptions) {
    super(page, id, options);
    this.rows = this.newRows(options.data ?? [], "R");
  }

  setRowPosition(index: Index): void {
    const row = this.row(index);
    if (!row || row === this.current) return;
    const oldRowIndex = this.getRowPosition();
    this.current = row;
    this.changed();
    this.emit("onrowpositionchange", { oldRowIndex, newRowIndex: Number(index) });
  }

  setCellData(index: Index, column: Column, value: Loose): void {
    const [row, field] = [this.row(index), this.field(column)];
    if (!row || !field) return;
    const [oldValue, newValue] = [row.values[field.id], stored(field, value)];
    if (oldValue === newValue) return;
    row.values[field.id] = newValue;
    if (!field.ignoreStatus && "RU".includes(row.status)) row.status = this.statusByValues(row);
    this.changed();
    this.emit("oncelldatachange", { rowIndex: Number(index), colID: field.id, oldValue, newValue });
  }

  setRowJSON(index: Index, data: Json, overwrite = true): void {
    if (!overwrite) return this.insertJSON(index, [data]);
    for (const [column, value] of Object.entries(data)) this.setCellData(index, column, value);
  }

  setRowData(index: Index, values: Loose[], overwrite = true): void {
    this.setRowJSON(index, this.byColumn(values), overwrite);
  }

  /** `values` has all cells, row after row. */
  setData(values: Loose[], append = false): void {
    const width = this.fields.length;
    const starts = [...values.keys()].filter((at) => at % width === 0);
    this.setJSON(
      starts.map((start) => this.byColumn(values.slice(start, start + width))),
      append,
    );
  }

  setColumnDefaultValue(column: Column, defaultValue: Loose): void {
    const at = this.getColumnIndex(this.getColumnID(column));
    if (at >= 0) this.fields[at] = { ...this.fields[at], defaultValue };
  }

  setJSON(data: Json[], append = false): void {
    this.replaceRows([...(append ? this.rows : []), ...this.newRows(data ?? [], "R")]);
    this.emit("ondataload");
  }

  insertJSON(index: Index, data: Json[]): void {
    this.replaceRows(this.rows.toSpliced(Number(index), 0, ...this.newRows(data, "C")));
  }

  appendJSON(data: Json[]): void {
    this.insertJSON(this.rows.length, data);
  }

  insertRow(index?: Index): number {
    const at = this.row(index ?? null) ? Number(index) : this.rows.length;
    this.insertJSON(at, [{}]);
    this.emit("oninsertrow", { rowIndex: at });
    this.setRowPosition(at);
    return at;
  }

  modifyRowStatus(index: Index, status: RowStatus): void {
    this.update([index], (row) => (row.status = status));
  }

  modifyAllStatus(status: RowStatus): void {
    this.update([...this.rows.keys()], (row) => (row.status = status));
  }

  /** Take every row as unmodified, deleted ones too. */
  initRowStatus(): void {
    this.update([...this.rows.keys()], (row) => Object.assign(row, { original: { ...row.values }, status: "R" }));
  }

  deleteRow(index: Index): void {
    this.deleteRows([index]);
  }

  deleteRows(indexes: Index[]): void {
    this.update(indexes, (row) => (row.status = isNew(row) ? "V" : "D"));
  }

  undeleteRow(index: Index): void {
    this.undeleteRows([index]);
  }

  undeleteRows(indexes: Index[]): void {
    this.update(indexes, (row) => (row.status = isNew(row) ? "C" : this.statusByValues(row)));
  }

  removeRow(index: Index): Loose {
    return this.removeRows([index])[0];
  }

  removeRows(indexes: Index[]): Loose[] {
    const removed = indexes.map((index) => this.getRowJSON(index));
    const gone = new Set(indexes.map((index) => this.row(index)));
    this.replaceRows(this.rows.filter((row) => !gone.has(row)));
    return removed;
  }

  removeAll(): Loose[] {
    return this.removeRows([...this.rows.keys()]);
  }

  undoRow(index: Index): void {
    this.undoRows([index]);
  }

  /** An inserted row stays, as it was inserted. */
  undoRows(indexes: Index[]): void {
    this.update(indexes, (row) => Object.assign(row, { values: { ...row.original }, status: isNew(row) ? "C" : "R" }));
  }

  undoAll(): void {
    this.undoRows([...this.rows.keys()]);
  }

  /** Take the present rows as unmodified, and drop the deleted ones. */
  reform(): void {
    this.removeRows(this.getDeletedIndex());
    this.initRowStatus();
  }

  /** `order` is 0 for ascending and 1 for descending. */
  sort(column: Column, order: Index = 0): void {
    const [id, sign] = [this.getColumnID(column), Number(order) === 1 ? -1 : 1];
    const compare = (a: Loose, b: Loose) => Number(a > b) - Number(a < b);
    this.replaceRows(this.rows.toSorted((a, b) => sign * compare(a.values[id], b.values[id])));
  }

  receive(data: Json[], append = false): void {
    if (!Array.isArray(data)) throw new Error(`The reply for ${this.id} is not a list.`);
    this.setJSON(data, append);
  }

  private byColumn(values: Loose[]): Json {
    return Object.fromEntries(this.fields.slice(0, values.length).map(({ id }, at) => [id, values[at]]));
  }

  private newRows(data: Json[], status: RowStatus): Row[] {
    return data.map((one) => ({ values: this.record(one), original: this.record(one), status }));
  }

  private replaceRows(rows: Row[]): void {
    this.rows = rows;
    if (this.current && !rows.includes(this.current)) this.current = undefined;
    this.changed();
  }

  private update(indexes: Index[], change: (row: Row) => unknown): void {
    indexes.flatMap((index) => this.row(index) ?? []).forEach(change);
    this.changed();
  }

  private statusByValues(row: Row): RowStatus {
    return this.fields.some(({ id, ignoreStatus }) => !ignoreStatus && row.values[id] !== row.original[id]) ? "U" : "R";
  }
}

function isNew(row: Row): boolean {
  return row.status === "C" || row.status === "V";
}
