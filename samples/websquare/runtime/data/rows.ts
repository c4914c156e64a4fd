import type { Index, Json, Loose } from "../types.ts";
import { Collection } from "./collection.ts";

/** Read, updated, created, deleted, and created then deleted. */
export type RowStatus = "R" | "U" | "C" | "D" | "V";
export type Column = string | number;

export interface Row {
  values: Json;
  original: Json;
  status: RowStatus;
}

const STATUSES: Record<string, string> = { all: "RUCDV", modified: "UCDV", inserted: "C", updated: "U", deleted: "DV" };

/** The half of a DataList that only reads. */
export abstract class Rows extends Collection {
  rows: Row[] = [];
  /** The row that bound inputs show and a grid has focused. It follows the row through inserts and sorts. */
  protected current?: Row;

  row(index: Index): Row | undefined {
    return index === null ? undefined : this.rows[Number(index)];
  }

  getRowCount(): number {
    return this.rows.length;
  }

  getTotalRow(): number {
    return this.rows.length;
  }

  getTotalCol(): number {
    return this.fields.length;
  }

  getRowPosition(): Loose {
    return this.current ? this.rows.indexOf(this.current) : null;
  }

  getColumnID(column: Column): Loose {
    return this.field(column)?.id;
  }

  getColumnName(column: Column): Loose {
    return this.field(column)?.name;
  }

  getColumnIndex(id: Column): number {
    return this.fields.findIndex((field) => field.id === id);
  }

  getCellData(index: Index, column: Column): Loose {
    return this.row(index)?.values[this.getColumnID(column)] ?? "";
  }

  getOriginalCellData(index: Index, column: Column): Loose {
    return this.row(index)?.original[this.getColumnID(column)] ?? "";
  }

  getColData(column: Column): Loose[] {
    return this.rows.map((_, index) => this.getCellData(index, column));
  }

  getRowStatus(index: Index): Loose {
    return this.row(index)?.status;
  }

  getRowJSON(index: Index): Loose {
    const row = this.row(index);
    return row ? { ...row.values, rowStatus: row.status } : {};
  }

  /** Both ends are included. */
  getRangeJSON(start: Index, end: Index): Loose[] {
    return this.getAllJSON().slice(Number(start), Number(end) + 1);
  }

  /** The values in the order of the columns. */
  getRowData(index: Index): Loose[] {
    return this.row(index) ? this.fields.map(({ id }) => this.getCellData(index, id)) : [];
  }

  getAllJSON(): Loose[] {
    return this.payload("all");
  }

  getModifiedJSON(): Loose[] {
    return this.payload("modified");
  }

  getInsertedJSON(): Loose[] {
    return this.payload("inserted");
  }

  getUpdatedJSON(): Loose[] {
    return this.payload("updated");
  }

  getDeletedJSON(): Loose[] {
    return this.payload("deleted");
  }

  getModifiedIndex(): number[] {
    return this.indexes("modified");
  }

  getInsertedIndex(): number[] {
    return this.indexes("inserted");
  }

  getUpdatedIndex(): number[] {
    return this.indexes("updated");
  }

  getDeletedIndex(): number[] {
    return this.indexes("deleted");
  }

  /** Without the rows that were never saved. */
  getOnlyDeletedIndex(): number[] {
    return this.getDeletedIndex().filter((index) => this.getRowStatus(index) === "D");
  }

  getMatchedIndex(column: Column, value: Loose, exact = true, start = 0, end = Infinity): number[] {
    const matches = (cell: string) => (exact ? cell === String(value) : cell.includes(String(value)));
    return this.getColData(column).flatMap((cell, at) => (at >= start && at < end && matches(String(cell)) ? at : []));
  }

  getMatchedJSON(column: Column, value: Loose, exact = true, start = 0, end = Infinity): Loose[] {
    return this.getMatchedIndex(column, value, exact, start, end).map((index) => this.getRowJSON(index));
  }

  getMatchedColumnData(column: Column, value: Loose, wanted: Column, exact = true, start = 0, end = Infinity): Loose[] {
    return this.getMatchedIndex(column, value, exact, start, end).map((index) => this.getCellData(index, wanted));
  }

  payload(action = "all"): Json[] {
    return this.indexes(action).map((index) => this.getRowJSON(index));
  }

  private indexes(action: string): number[] {
    const statuses = STATUSES[action];
    if (!statuses) throw new Error(`${this.id} cannot select its rows by "${action}".`);
    return this.rows.flatMap((row, index) => (statuses.includes(row.status) ? index : []));
  }
}
