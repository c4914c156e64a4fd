import type { CSSProperties, KeyboardEvent, MouseEvent } from "react";
import { itemsOf } from "../controls/choice.ts";
import type { GridControl } from "../controls/grid.ts";
import { formatDate } from "../services/formats.ts";
import { permitted } from "../services/validation.ts";
import { Options } from "./choices.tsx";

interface CellProps {
  grid: GridControl;
  /** The row. */
  index: number;
  /** The column. */
  at: number;
}

/** A click focuses a cell. A second click, or a double click, edits it. */
export function Cell({ grid, index, at }: CellProps) {
  const { id, hidden, inputType, colSpan, rowSpan, textAlign } = grid.column(at);
  if (hidden) return null;
  const isEditing = grid.editing?.row === grid.list.row(index) && grid.editing?.column === at;
  const isBox = inputType === "checkbox" || inputType === "radio";
  const isEditable = !isBox && inputType !== "button" && inputType !== "link";
  const clicked = () => {
    if (isEditing) return;
    const hadFocus = grid.getFocusedRowIndex() === index && grid.focusedColumn === at;
    grid.setFocusedCell(index, at, hadFocus && isEditable);
    if (isBox && !grid.isReadOnly(index, at)) {
      store({ grid, index, at }, () =>
        grid.setCellChecked(index, at, inputType === "radio" || !grid.getCellChecked(index, at)),
      );
    }
    grid.emit("oncellclick", index, at, id);
  };
  const { color, background } = grid.cell(index, at);
  return (
    <td
      {...{ colSpan, rowSpan }}
      data-column={id}
      style={{ color, background, textAlign } as CSSProperties}
      onClick={clicked}
      onDoubleClick={() => grid.emit("oncelldblclick", index, at, id)}
    >
      {isEditing && isEditable ? <Editor {...{ grid, index, at }} /> : <Content {...{ grid, index, at }} />}
    </td>
  );
}

function Content({ grid, index, at }: CellProps) {
  const { inputType, value } = grid.column(at);
  if (inputType === "checkbox" || inputType === "radio") {
    return <input type={inputType} checked={grid.getCellChecked(index, at)} readOnly />;
  }
  const text = grid.page.run(() => grid.getCellDisplayData(index, at));
  if (inputType === "button" || inputType === "link") return <button type="button">{text || value}</button>;
  if (inputType === "textImage") {
    return (
      <>
        {text}{" "}
        <button type="button" aria-label="찾기" onClick={() => grid.emit("ontextimageclick", index, at)}>
          …
        </button>
      </>
    );
  }
  if (inputType !== "drilldown") return text;
  const [row, depths] = [grid.list.rows[index], grid.depths()];
  const fold = (event: MouseEvent) => {
    event.stopPropagation();
    if (!grid.folded.delete(row)) grid.folded.add(row);
    grid.page.changed();
  };
  return (
    <span style={{ paddingLeft: `${depths[index] - 1}em` }}>
      {depths[index + 1] > depths[index] && (
        <button type="button" className="w2-fold" onClick={fold}>
          {grid.folded.has(row) ? "▸" : "▾"}
        </button>
      )}
      {text}
    </span>
  );
}

function Editor({ grid, index, at }: CellProps) {
  const column = grid.column(at);
  const { id = "", inputType, maxLength } = column;
  const value = String(grid.getCellData(index, at));
  const row = grid.list.rows[index];
  const finish = (text: string) => {
    const entered = inputType === "calendar" ? text.replaceAll("-", "") : permitted(text, column);
    if (grid.editing?.row === row && grid.editing.column === at) grid.editing = undefined;
    store({ grid, index, at }, () => grid.list.setCellData(grid.list.rows.indexOf(row), id, entered));
    grid.page.changed();
  };
  if (inputType === "select" || inputType === "autoComplete") {
    return (
      <select autoFocus value={value} onChange={({ target }) => finish(target.value)} onBlur={() => finish(value)}>
        <Options items={itemsOf(grid.page, column)} value={value} />
      </select>
    );
  }
  const keyUp = ({ key, keyCode, currentTarget }: KeyboardEvent<HTMLInputElement>) => {
    if (key === "Escape") currentTarget.value = currentTarget.defaultValue;
    if (key === "Enter" || key === "Escape") finish(currentTarget.value);
    grid.emit("oneditkeyup", { rowIndex: index, colIndex: at, colID: id, keyCode }, currentTarget.value);
  };
  const isDate = inputType === "calendar";
  return (
    <input
      autoFocus
      type={isDate ? "date" : "text"}
      maxLength={maxLength}
      defaultValue={isDate ? formatDate(value) : value}
      onBlur={({ target }) => finish(target.value)}
      onKeyUp={keyUp}
    />
  );
}

/** Make a user's change to a cell, and tell the script if it was one. */
function store({ grid, index, at }: CellProps, change: () => void): void {
  const oldValue = grid.getCellData(index, at);
  change();
  const newValue = grid.getCellData(index, at);
  if (oldValue === newValue) return;
  grid.emit("onviewchange", { rowIndex: index, colIndex: at, colID: grid.getColumnID(at), oldValue, newValue });
  grid.emit("onafteredit", index, at, newValue);
}
