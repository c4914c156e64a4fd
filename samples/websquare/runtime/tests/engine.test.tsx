import assert from "node:assert/strict";
import { test } from "node:test";
import * as grouped from "#adapters/grouped";
import * as w2 from "#runtime";
import { FIELDS, pageWithList, screenOf, show, testHost } from "./support.tsx";

/** A screen with a popup open, which has a map and is called "pick". */
async function withPopup(options: w2.Json = {}) {
  let inner!: w2.Page;
  const popup = screenOf((page) => ((inner = page).dataMap("draft", { fields: FIELDS }), (<w2.Body />)));
  const shown = await show(<w2.Input id="note" />, { ...testHost().host, load: async () => popup });
  w2.engine(shown.page).$p.openPopup("/pick.xml", { id: "pick", ...options });
  await shown.settle();
  return { ...shown, inner, $p: w2.engine(inner).$p };
}

test("a popup reads its data, changes its parent, and is closed by its id alone", async () => {
  const { $p, page, map, element, settle } = await withPopup({ dataObject: { name: "row", data: { count: 3 } } });
  assert.deepEqual([$p.getParameter("row"), $p.getPopupId(), $p.isPopup()], [{ count: 3 }, "pick", true]);
  $p.parent().map.set("name", "pen");
  $p.parent().note.setValue("picked");
  $p.closePopup("other");
  await settle();
  assert.deepEqual([map.get("name"), element("#note").value, page.popups.length], ["pen", "picked", 1]);
  $p.parent().$p.closePopup("pick");
  assert.equal(page.popups.length, 0);
  assert.throws(() => w2.engine(page).$p.parent(), /shown without one/);
});

test("a popup stays open if its closeAction says no", async () => {
  const answers = [false, true];
  const { page, click } = await withPopup({ closeAction: () => answers.shift() });
  for (const left of [1, 0]) {
    await click("[role=dialog] header button");
    assert.equal(page.popups.length, left);
  }
});

test("the user is asked before a guarded change is lost", async () => {
  const { page, inner, click } = await withPopup();
  const draft = inner.find("draft", w2.DataMap);
  grouped.globalsOf(inner).com.data.setChangeCheckedDc(draft);
  const mayUnload = () => window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(mayUnload(), true);
  draft.set("name", "pen");
  assert.equal(mayUnload(), false);
  for (const [button, left] of [
    ["last-child", 1],
    ["first-of-type", 0],
  ]) {
    await click("[role=dialog] header button");
    await click(`[role=alertdialog] button:${button}`);
    assert.equal(page.popups.length, left);
  }
});

test("the frame closes a popup with its result first or last", async () => {
  const results: unknown[] = [];
  const take = (result: unknown) => results.push(result);
  const open = async () =>
    grouped.globalsOf((await withPopup({ dataObject: { name: "callbackFn", data: take } })).inner);
  (await open()).com.win.closePopup(take, { at: 1 });
  (await open()).com.win.closePopup({ at: 2 }, take);
  (await open()).com.win.closePopup({ at: 3 });
  assert.deepEqual(results, [{ at: 1 }, { at: 2 }, { at: 3 }]);
});

test("the frame inserts below the focused row, and undoes only after a yes", async () => {
  const { page, list, click, settle } = await show(<w2.GridView id="grid" dataList="list" header={[]} body={[]} />);
  const { data } = grouped.globalsOf(page).com;
  assert.equal(data.insertRow("grid"), 2);
  list.setRowPosition(0);
  assert.equal(data.insertRow("grid"), 1);
  data.undoGridView("grid");
  await settle();
  assert.equal(list.getRowCount(), 4);
  await click("[role=alertdialog] button");
  assert.deepEqual(list.getColData("name"), ["pen", "ink"]);
});

test("dates follow the host's clock and the calendar", () => {
  const { page } = pageWithList({ ...testHost().host, now: () => new Date(2024, 1, 28, 23, 5, 9) });
  const { $p, requires } = w2.engine(page);
  assert.deepEqual(
    [$p.getCurrentServerDate(), $p.getCurrentServerDate("MM/dd HH:mm:ss")],
    ["20240228", "02/28 23:05:09"],
  );
  assert.deepEqual([$p.dateAdd("20240228", 2), $p.dateDiff("20240228", "20231231")], ["20240301", -59]);
  assert.throws(() => requires("uiplugin.chart"), /not in the runtime/);
});
