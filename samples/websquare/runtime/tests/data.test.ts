import assert from "node:assert/strict";
import { test } from "node:test";
import * as w2 from "#runtime";
import { FIELDS, pageWithList, screenOf, testHost } from "./support.tsx";

const statuses = (list: w2.DataList) =>
  list
    .getAllJSON()
    .map((row) => row.rowStatus)
    .join("");

test("a row is updated only while a value differs", () => {
  const { list } = pageWithList();
  list.setCellData(0, "chk", "1");
  list.setCellData(1, "count", "11");
  assert.equal(statuses(list), "RU");
  assert.equal(list.getCellData(1, 2), 11);
  list.setCellData(1, "count", 10);
  assert.equal(statuses(list), "RR");
});

test("deleting marks rows, and undeleting gives back their status", () => {
  const { list } = pageWithList();
  list.setCellData(1, "name", "nib");
  list.insertRow();
  list.deleteRows([0, 1, 2]);
  assert.equal(statuses(list), "DDV");
  list.undeleteRows([0, 1, 2]);
  assert.equal(statuses(list), "RUC");
});

test("undoing keeps inserted rows, and discarding does not", () => {
  const { list } = pageWithList();
  list.setCellData(0, "name", "nib");
  list.insertRow(1);
  list.undoAll();
  assert.deepEqual([statuses(list), list.getCellData(0, "name")], ["RCR", "pen"]);
  w2.discardChanges(list);
  assert.equal(statuses(list), "RR");
});

test("reform drops deleted rows and takes the rest as read", () => {
  const { list } = pageWithList();
  list.deleteRow(0);
  list.setCellData(1, "name", "nib");
  list.reform();
  list.undoAll();
  assert.deepEqual(list.getAllJSON(), [{ chk: "", name: "nib", count: 10, rowStatus: "R" }]);
});

test("the current row is followed through a sort, and lost when it is removed", () => {
  const { list } = pageWithList();
  list.setRowPosition(0);
  list.sort("count", 1);
  assert.equal(list.getRowPosition(), 1);
  list.removeRow(1);
  assert.equal(list.getRowPosition(), null);
});

test("rows are matched whole or in part, within a range", () => {
  const { list } = pageWithList();
  assert.deepEqual(list.getMatchedIndex("name", "n"), []);
  assert.deepEqual(list.getMatchedIndex("name", "n", false), [0, 1]);
  assert.deepEqual(list.getMatchedColumnData("name", "n", "count", false, 1), [10]);
});

test("a map keeps only its keys, and undoes to what it received", () => {
  const map = pageWithList().page.dataMap("map", { fields: FIELDS });
  map.receive({ name: "pen", other: 1 });
  map.setJSON({ count: "3" });
  assert.deepEqual(map.getModifiedJSON(), { count: 3 });
  map.undo();
  assert.deepEqual(map.getJSON(), { chk: "", name: "pen", count: "" });
});

test("an alias is the parent's own collection", () => {
  const { page, list } = pageWithList();
  const child = new w2.Page(
    screenOf(() => null),
    testHost().host,
    { parent: page },
  );
  assert.equal(child.aliasDataList("rows", "../list"), list);
  assert.throws(() => child.aliasDataMap("row", "../list"), /finds no DataMap/);
});

test("rows are read and written as arrays, in the order of the columns", () => {
  const { list } = pageWithList();
  list.setData(["", "nib", 1, "", "pad", 2], true);
  list.setRowData(0, ["", "quill"], true);
  list.setRowData(1, ["", "wax", 5], false);
  assert.deepEqual([list.getRowData(0), statuses(list)], [["", "quill", 2], "UCRRR"]);
  assert.deepEqual(
    list.getRangeJSON(3, 4).map(({ name }) => name),
    ["nib", "pad"],
  );
});

test("statuses are set and reset for all rows, and a default belongs to one list", () => {
  const { list } = pageWithList();
  list.setColumnDefaultValue("name", "new");
  list.deleteRows([0, list.insertRow()]);
  assert.deepEqual([list.getOnlyDeletedIndex(), list.getCellData(2, "name")], [[0], "new"]);
  list.initRowStatus();
  assert.equal(statuses(list), "RRR");
  list.modifyAllStatus("C");
  assert.equal(statuses(list), "CCC");
  assert.equal(pageWithList().list.field("name")?.defaultValue, undefined);
});

test("unbind drops the handlers of one event, or of all", () => {
  const { list } = pageWithList();
  const heard: string[] = [];
  const events = ["ondataload", "oninsertrow"];
  for (const event of events) list.bind(event, () => heard.push(event));
  for (const dropped of ["ondataload", undefined]) {
    list.unbind(dropped);
    events.forEach((event) => list.trigger(event));
  }
  assert.deepEqual(heard, ["oninsertrow"]);
});
