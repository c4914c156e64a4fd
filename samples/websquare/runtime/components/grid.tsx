import { Fragment, type UIEvent, useState } from "react";
import { type GridColumn, GridControl, type GridProps } from "../controls/grid.ts";
import { withLineBreaks } from "./basic.tsx";
import { Cell } from "./grid-cell.tsx";
import { elementProps, useControl } from "./use-control.ts";

const ROWS_AT_ONCE = 200;
const STATUS_NAMES = { R: "", U: "수정", C: "추가", D: "삭제", V: "삭제" };

export function GridView(props: GridProps) {
  const grid = useControl(GridControl, props);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const { body, rowNumVisible, rowStatusVisible } = grid.props;
  const indexes = unfoldedRows(grid);
  const firstColumns = body.map((_, line) => body.slice(0, line).flat().length);
  const scrolled = ({ currentTarget: box }: UIEvent) => {
    if (box.scrollTop === 0 || box.scrollTop + box.clientHeight < box.scrollHeight - 1) return;
    if (limit < indexes.length) setLimit(limit + ROWS_AT_ONCE);
    else grid.emit("onscrollend");
  };
  return (
    <div {...elementProps(grid, "w2-grid")} onScroll={scrolled}>
      <table>
        <Header grid={grid} />
        <tbody>
          {indexes.slice(0, Math.max(limit, grid.getFocusedRowIndex() + 1)).map((index) => (
            <Fragment key={index}>
              {body.map((columns, line) => (
                <tr
                  key={line}
                  data-row={index}
                  data-status={grid.list.getRowStatus(index)}
                  aria-selected={index === grid.getFocusedRowIndex()}
                >
                  {line === 0 && rowNumVisible && <th rowSpan={body.length}>{grid.startRowNumber + index + 1}</th>}
                  {line === 0 && rowStatusVisible && (
                    <th rowSpan={body.length}>{STATUS_NAMES[grid.list.rows[index].status]}</th>
                  )}
                  {columns.map((_, at) => (
                    <Cell key={at} grid={grid} index={index} at={firstColumns[line] + at} />
                  ))}
                </tr>
              ))}
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function unfoldedRows(grid: GridControl): number[] {
  let foldedAt = Infinity;
  return grid.depths().flatMap((depth, index) => {
    if (depth > foldedAt) return [];
    foldedAt = grid.folded.has(grid.list.rows[index]) ? depth : Infinity;
    return index;
  });
}

function Header({ grid }: { grid: GridControl }) {
  const { header, rowNumVisible, rowNumHeaderValue, rowStatusVisible, rowStatusHeaderValue } = grid.props;
  const places = firstColumnsOf(header);
  return (
    <thead>
      {header.map((cells, line) => (
        <tr key={line}>
          {line === 0 && rowNumVisible && (
            <th rowSpan={header.length} className="w2-narrow">
              {rowNumHeaderValue}
            </th>
          )}
          {line === 0 && rowStatusVisible && (
            <th rowSpan={header.length} className="w2-narrow">
              {rowStatusHeaderValue}
            </th>
          )}
          {cells.map((cell, at) => (
            <HeaderCell key={at} grid={grid} cell={cell} at={places[line][at]} />
          ))}
        </tr>
      ))}
    </thead>
  );
}

/** For each header cell, the first column under it. Cells that span rows push later ones to the right. */
function firstColumnsOf(header: GridColumn[][]): number[][] {
  const takenUntil: number[] = [];
  return header.map((cells, line) => {
    let next = 0;
    return cells.map(({ colSpan = 1, rowSpan = 1 }) => {
      while (takenUntil[next] > line) next++;
      const first = next;
      while (next < first + colSpan) takenUntil[next++] = line + rowSpan;
      return first;
    });
  });
}

function HeaderCell({ grid, cell, at }: { grid: GridControl; cell: GridColumn; at: number }) {
  const [order, setOrder] = useState<number>();
  const { id = "", value = "", width, colSpan = 1, rowSpan, className, inputType } = cell;
  const shown = Array.from({ length: colSpan }, (_, step) => grid.column(at + step)).filter(({ hidden }) => !hidden);
  if (!shown.length) return null;
  const clicked = () => {
    if (inputType === "checkbox") {
      if (!grid.checkedHeaders.delete(id)) grid.checkedHeaders.add(id);
      grid.checkAll(at, grid.checkedHeaders.has(id));
      grid.page.changed();
    } else if (grid.props.sortable) {
      const next = order === 0 ? 1 : 0;
      grid.list.sort(grid.getColumnID(at), next);
      setOrder(next);
    }
    grid.emit("onheaderclick", id);
  };
  return (
    <th {...{ rowSpan, className }} colSpan={shown.length} style={{ width }} onClick={clicked}>
      {inputType === "checkbox" ? (
        <input type="checkbox" checked={grid.checkedHeaders.has(id)} readOnly />
      ) : (
        withLineBreaks(value)
      )}
    </th>
  );
}
