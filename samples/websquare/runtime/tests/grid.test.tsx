import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import * as w2 from "#runtime";
import { show, testHost } from "./support.tsx";

const cell = (row: number, column: string) => `[data-row="${row}"] [data-column=${column}]`;

async function showGrid(props: Partial<w2.GridControl["declared"]> = {}, host?: w2.Host) {
  const header = [[{ id: "chk", inputType: "checkbox" }, { value: "Name" }, { value: "Count" }]];
  const body = [[{ id: "chk", inputType: "checkbox" }, { id: "name" }, { id: "count", readOnly: true }]];
  const shown = await show(<w2.GridView id="grid" dataList="list" {...{ header, body, ...props }} />, host);
  return { ...shown, grid: shown.page.find("grid", w2.GridControl) };
}

test("a click moves to a row, and a second one edits the cell", async () => {
  const moves: unknown[] = [];
  const { list, click, type } = await showGrid({ ev: { onrowindexchange: (...rows) => moves.push(rows) } });
  await click(cell(1, "name"));
  await click(cell(1, "name"));
  await type(`${cell(1, "name")} input`, "nib");
  assert.deepEqual([moves, list.getColData("name"), list.getModifiedIndex()], [[[1, null]], ["pen", "nib"], [1]]);
});

test("a read-only cell gets no editor until the script allows one", async () => {
  const { grid, click, texts } = await showGrid();
  await click(cell(0, "count"));
  await click(cell(0, "count"));
  assert.equal(texts(`${cell(0, "count")} input`).length, 0);
  grid.setReadOnly("cell", 0, "count", false);
  await click(cell(0, "count"));
  assert.equal(texts(`${cell(0, "count")} input`).length, 1);
});

test("a delete box marks a saved row, and removes a new one", async () => {
  const { grid, list, click } = await showGrid();
  w2.deleteByCheckBox(grid, "chk");
  list.insertRow();
  await click("thead th");
  assert.deepEqual([list.getRowCount(), list.getDeletedIndex()], [2, [0, 1]]);
  await click(cell(0, "chk"));
  assert.deepEqual([grid.getCheckedIndex("chk"), list.getDeletedIndex()], [[1], [1]]);
});

test("a header sorts numbers as numbers, both ways", async () => {
  const { click, texts } = await showGrid({ sortable: true });
  await click("thead th:last-child");
  assert.deepEqual(texts("[data-column=count]"), ["2", "10"]);
  await click("thead th:last-child");
  assert.deepEqual(texts("[data-column=count]"), ["10", "2"]);
});

test("folding a row hides the deeper rows under it", async () => {
  const { click, texts } = await showGrid({
    header: [],
    body: [[{ id: "name", inputType: "drilldown", depthColumn: "count" }]],
  });
  await click(".w2-fold");
  assert.deepEqual(texts("td"), ["▸pen"]);
});

test("only inserted and updated rows are validated", async () => {
  const { grid, list } = await showGrid();
  const rules = [{ id: "name", minLength: 4 }];
  assert.equal(w2.validateGrid(grid, rules), true);
  list.insertRow();
  assert.equal(w2.validateGrid(grid, [{ id: "name", mandatory: true }]), false);
});

test("a download holds the cells as text", async () => {
  const { host, downloads } = testHost();
  const { grid, list } = await showGrid({}, host);
  list.setCellData(0, "name", "=1<2");
  w2.downloadGrid(grid);
  assert.match(strFromU8(unzipSync(downloads[0])["xl/sheet.xml"]), /t="inlineStr"><is><t[^>]*>=1&#60;2</);
});
