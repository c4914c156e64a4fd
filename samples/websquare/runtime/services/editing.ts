/** Habits of data-entry screens that frames provide. */
import type { Control } from "../controls/control.ts";
import type { GridControl } from "../controls/grid.ts";
import type { DataList } from "../data/list.ts";
import type { Handler } from "../types.ts";

/** Ticking a row's box marks it deleted, or removes it if it was never saved. */
export function deleteByCheckBox(grid: GridControl, column: string): void {
  const apply = (indexes: number[]) => {
    const { list } = grid;
    const ticked = indexes.filter((index) => grid.getCellChecked(index, column));
    list.undeleteRows(indexes.filter((index) => !ticked.includes(index)));
    list.deleteRows(ticked);
    list.removeRows(ticked.filter((index) => list.getRowStatus(index) === "V"));
  };
  grid.bind("oncellclick", (row, at) => grid.getColumnID(at) === column && apply([row]));
  grid.bind("onheaderclick", (id) => id === column && apply([...grid.list.rows.keys()]));
}

export function discardChanges(list: DataList): void {
  list.removeRows([...list.rows.keys()].filter((index) => "CV".includes(list.getRowStatus(index))));
  list.undoAll();
}

/** At the end, if no row has the focus. Returns the new row's index. */
export function insertBelowFocus({ list }: GridControl): number {
  return list.insertRow((list.getRowPosition() ?? list.getRowCount()) + 1);
}

export function onEnterKey(group: Control, handler?: Handler): void {
  group.bind("onkeydown", (event) => event.key === "Enter" && event.target.tagName !== "BUTTON" && handler?.(event));
}
