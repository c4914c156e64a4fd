import { DataList } from "../data/list.ts";
import type { Column, Row } from "../data/rows.ts";
import { type Format, formatted } from "../services/formats.ts";
import type { Rule } from "../services/validation.ts";
import type { Handler, Index, Loose } from "../types.ts";
import { type Choices, itemsOf } from "./choice.ts";
import { Control, type ControlProps } from "./control.ts";

export interface GridColumn extends Choices, Format, Rule {
  id?: string;
  inputType?: string;
  /** A header's text, or a button's. */
  value?: string;
  width?: number;
  colSpan?: number;
  rowSpan?: number;
  className?: string;
  textAlign?: string;
  hidden?: boolean;
  readOnly?: boolean;
  trueValue?: string;
  falseValue?: string;
  depthColumn?: string;
  customFormatter?: Handler;
}

export interface GridProps extends ControlProps {
  dataList: string;
  header: GridColumn[][];
  body: GridColumn[][];
  readOnly?: boolean;
  sortable?: boolean;
  rowNumVisible?: boolean;
  rowNumHeaderValue?: string;
  rowStatusVisible?: boolean;
  rowStatusHeaderValue?: string;
}

interface CellState {
  readOnly?: boolean;
  color?: string;
  background?: string;
}

/** A view of a DataList. A row's index is always its index in the list, also while rows are folded away. */
export class GridControl extends Control<GridProps> {
  readonly folded = new Set<Row>();
  readonly checkedHeaders = new Set<string>();
  focusedColumn = -1;
  startRowNumber = 0;
  /** The cell that shows an editor. */
  editing?: { row: Row; column: number };
  private readonly cells = new WeakMap<Row, Record<string, CellState>>();
  /** Those that the component declares, with the changes that the script has made. */
  private ownColumns?: GridColumn[];

  get list(): DataList {
    return this.page.find(this.declared.dataList, DataList);
  }

  get columns(): GridColumn[] {
    return (this.ownColumns ??= this.declared.body.flat());
  }

  mount(): () => void {
    const moved = ({ newRowIndex, oldRowIndex }: Loose) => this.emit("onrowindexchange", newRowIndex, oldRowIndex);
    const unmount = super.mount();
    this.list.bind("onrowpositionchange", moved);
    return () => {
      this.list.unbind("onrowpositionchange", moved);
      unmount();
    };
  }

  column(column: Column): GridColumn {
    return this.columns[this.getColumnIndex(column)] ?? {};
  }

  cell(index: Index, column: Column): CellState {
    const row = this.list.row(index);
    return (row && this.cells.get(row)?.[this.getColumnID(column)]) ?? {};
  }

  getDataList(): string {
    return this.list.id;
  }

  getTotalRow(): number {
    return this.list.getRowCount();
  }

  getRowCount(): number {
    return this.list.getRowCount();
  }

  getColumnCount(): number {
    return this.columns.length;
  }

  getColumnID(column: Column): Loose {
    return this.column(column).id;
  }

  getColumnIndex(column: Column): number {
    return typeof column === "number" ? column : this.columns.findIndex(({ id }) => id === column);
  }

  getRealRowIndex(index: Index): number {
    return Number(index);
  }

  getFocusedRowIndex(): Loose {
    return this.list.getRowPosition() ?? -1;
  }

  getFocusedRealRowIndex(): Loose {
    return this.getFocusedRowIndex();
  }

  getFocusedColumnIndex(): number {
    return this.focusedColumn;
  }

  getFocusedColumnID(): Loose {
    return this.getColumnID(this.focusedColumn);
  }

  setFocusedCell(index: Index, column: Column, edit = false): void {
    const row = this.list.row(index);
    if (!row) return;
    this.focusedColumn = this.getColumnIndex(column);
    this.editing = edit && !this.isReadOnly(index, column) ? { row, column: this.focusedColumn } : undefined;
    this.page.changed();
    this.list.setRowPosition(index);
  }

  getCellData(index: Index, column: Column): Loose {
    return this.list.getCellData(index, this.getColumnID(column));
  }

  getCellDisplayData(index: Index, column: Column): string {
    const [value, options] = [this.getCellData(index, column), this.column(column)];
    const label = itemsOf(this.page, options).find((item) => item.value === String(value))?.label;
    const text = label ?? formatted(value, { dataType: this.list.field(options.id ?? "")?.dataType, ...options });
    return String(options.customFormatter?.(value, text, index, this.getColumnIndex(column)) ?? text);
  }

  /** The text of every shown cell, row after row. */
  getAllVisibleData(): Loose {
    const shown = this.columns.flatMap(({ hidden }, at) => (hidden ? [] : at));
    return this.list.rows.flatMap((_, index) => shown.map((at) => this.getCellDisplayData(index, at)));
  }

  getCellChecked(index: Index, column: Column): boolean {
    return String(this.getCellData(index, column)) === (this.column(column).trueValue ?? "1");
  }

  setCellChecked(index: Index, column: Column, isChecked: boolean): void {
    const { id = "", trueValue = "1", falseValue = "0", inputType } = this.column(column);
    if (isChecked && inputType === "radio") this.checkAll(column, false);
    this.list.setCellData(index, id, isChecked ? trueValue : falseValue);
  }

  checkAll(column: Column, isChecked: boolean): void {
    const differing = [...this.list.rows.keys()].filter((index) => this.getCellChecked(index, column) !== isChecked);
    for (const index of differing) this.setCellChecked(index, column, isChecked);
  }

  getCheckedIndex(column: Column): number[] {
    return [...this.list.rows.keys()].filter((index) => this.getCellChecked(index, column));
  }

  getCheckedJSON(column: Column): Loose[] {
    return this.getCheckedIndex(column).map((index) => this.list.getRowJSON(index));
  }

  getHeaderValue(id: string): Loose {
    const header = this.declared.header.flat().find((one) => one.id === id);
    return header?.inputType === "checkbox" ? this.checkedHeaders.has(id) : header?.value;
  }

  isReadOnly(index: Index, column: Column): boolean {
    return (
      this.getDisabled() ||
      (this.cell(index, column).readOnly ?? this.column(column).readOnly ?? this.props.readOnly ?? false)
    );
  }

  /** Between the scope and the flag come the row, the column, both or neither. */
  setReadOnly(scope: "grid" | "column" | "row" | "cell", ...values: Loose[]): void {
    const readOnly = values.at(-1);
    if (scope === "grid") this.change({ readOnly });
    else if (scope === "column") this.changeColumn(values[0], { readOnly });
    else if (scope === "cell") this.setCellReadOnly(values[0], values[1], readOnly);
    else this.columns.forEach((_, at) => this.setCellReadOnly(values[0], at, readOnly));
  }

  setCellReadOnly(index: Index, column: Column, readOnly: boolean): void {
    this.changeCell(index, column, { readOnly });
  }

  setCellColor(index: Index, column: Column, color: string): void {
    this.changeCell(index, column, { color });
  }

  setCellBackgroundColor(index: Index, column: Column, background: string): void {
    this.changeCell(index, column, { background });
  }

  setColumnVisible(column: Column, isVisible: boolean): void {
    this.changeColumn(column, { hidden: !isVisible });
  }

  setColumnNodeSet(column: Column, nodeset: string, label: string, value: string): void {
    this.changeColumn(column, { items: [], itemset: { nodeset, label, value } });
  }

  setStartRowNumber(start: Index): void {
    this.startRowNumber = Number(start);
    this.page.changed();
  }

  /** Unfold every row of a drill-down column, or fold them all. */
  spanAll(isOpen: boolean): void {
    this.folded.clear();
    if (!isOpen) this.list.rows.forEach((row) => this.folded.add(row));
    this.page.changed();
  }

  /** 1 for every row of a grid with no drill-down column. */
  depths(): number[] {
    const depthColumn = this.columns.find((column) => column.depthColumn)?.depthColumn ?? "";
    return this.list.rows.map(({ values }) => Number(values[depthColumn]) || 1);
  }

  getChildrenRowIndexArray(index: Index): number[] {
    const [depths, parent] = [this.depths(), Number(index)];
    const children = [];
    for (let at = parent + 1; depths[at] > depths[parent]; at++)
      if (depths[at] === depths[parent] + 1) children.push(at);
    return children;
  }

  private changeColumn(column: Column, change: GridColumn): void {
    const changed = this.getColumnIndex(column);
    this.ownColumns = this.columns.map((one, at) => (at === changed ? { ...one, ...change } : one));
    this.page.changed();
  }

  private changeCell(index: Index, column: Column, change: CellState): void {
    const [row, before] = [this.list.row(index), this.cell(index, column)];
    const after = { ...before, ...change };
    if (!row || JSON.stringify(after) === JSON.stringify(before)) return;
    this.cells.set(row, { ...this.cells.get(row), [this.getColumnID(column)]: after });
    // Formatters colour cells while React renders.
    queueMicrotask(() => this.page.changed());
  }
}
