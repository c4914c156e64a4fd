import assert from "node:assert/strict";
import { test } from "node:test";
import * as w2 from "#runtime";
import { screenOf, show, testHost } from "./support.tsx";

const ITEMS = [
  { label: "Pen", value: "pen" },
  { label: "Ink", value: "ink" },
];

test("an input and its map follow each other, and only the user causes onviewchange", async () => {
  const changes: unknown[] = [];
  const ev = { onviewchange: (change: unknown) => changes.push(change) };
  const { map, type, element, settle } = await show(
    <w2.Input bind="map.count" allowChar="0-9" displayFormat="#,###" ev={ev} />,
  );
  await type("input", "12x00");
  assert.equal(map.get("count"), 1200);
  map.set("count", 5000);
  await settle();
  assert.deepEqual([element("input").value, changes], ["5,000", [{ oldValue: "", newValue: 1200 }]]);
});

test("an input that is bound to a list edits its current row", async () => {
  const { list, type } = await show(<w2.Input bind="list.name" />);
  list.setRowPosition(1);
  await type("input", "nib");
  assert.deepEqual(list.getModifiedJSON(), [{ chk: "", name: "nib", count: 10, rowStatus: "U" }]);
});

test("a select stores its first item, and then what is chosen", async () => {
  const { map, type } = await show(<w2.Select bind="map.name" items={ITEMS} />);
  assert.equal(map.get("name"), "pen");
  await type("select", "ink");
  assert.equal(map.get("name"), "ink");
});

test("check boxes join their values", async () => {
  const { map, click } = await show(<w2.CheckBoxes bind="map.name" items={ITEMS} />);
  await click("[value=ink]");
  await click("[value=pen]");
  assert.equal(map.get("name"), "pen ink");
});

test("common codes fill a select from the server", async () => {
  const { page, texts, settle } = await show(
    <w2.Select id="kind" />,
    testHost({ codes7: [{ v: "a", l: "First" }] }).host,
  );
  const service = {
    action: "/codes",
    prefix: "codes",
    label: "l",
    value: "v",
    request: (codes: string[]) => ({ codes }),
  };
  w2.loadCodes(page, service, [{ code: "7", compID: "kind" }]);
  await settle();
  assert.deepEqual(texts("option"), ["First"]);
});

test("a group is valid once its mandatory input is filled", async () => {
  const { page, type } = await show(
    <w2.Group id="form">
      <w2.Input bind="map.name" mandatory />
    </w2.Group>,
  );
  const form = page.find("form", w2.Control);
  assert.equal(w2.validateGroup(form), false);
  assert.match(page.dialogs[0].message, /^Name: /);
  await type("input", "pen");
  assert.equal(w2.validateGroup(form), true);
  assert.equal(w2.validateGroup(form, [{ id: "name", minLength: 4 }]), false);
  assert.throws(() => w2.validateGroup(form, [{ id: "name", isPrime: true }]), w2.ManualWork);
});

test("a confirmation gives the button that was pressed", async () => {
  const { page, click, settle, texts } = await show(null);
  page.ask("confirm", "Save?", (isYes) => (page.scwin.answer = isYes));
  await settle();
  await click("[role=alertdialog] button:last-child");
  assert.deepEqual([page.scwin.answer, texts("[role=alertdialog]")], [false, []]);
});

test("a popup gets its parameters, and gives its result to the opener", async () => {
  const popup = screenOf((page) => {
    const onclick = () => w2.closePopup(page, "scwin.chosen", w2.parameter(page, "count") + 1);
    return <w2.Button id="choose" ev={{ onclick }} />;
  });
  const { page, click, settle, texts } = await show(null, { ...testHost().host, load: async () => popup });
  page.scwin.chosen = (result: number) => (page.scwin.result = result);
  w2.openPopup(page, "/popup.xml", {}, { count: 1 });
  await settle();
  await click("#choose");
  assert.deepEqual([page.scwin.result, texts("[role=dialog]")], [2, []]);
});

test("a page list shows the block around its page", async () => {
  const { page, click, settle, texts } = await show(<w2.PageList id="pages" pageSize={2} />);
  page.find("pages", w2.PageListControl).setCount(3);
  await settle();
  await click("button:last-child");
  await click("button:last-child");
  assert.deepEqual(texts("button"), ["‹", "3", "›"]);
});

test("a tree selects the row that is clicked", async () => {
  const { page, click } = await show(
    <w2.TreeView id="tree" itemset={{ nodeset: "list", label: "name", value: "count", depth: "count" }} />,
  );
  await click("li");
  const tree = page.find("tree", w2.TreeControl);
  assert.deepEqual([tree.getSelectedLabel(), tree.isLeaf()], ["pen", false]);
});

test("values are shown in their formats", async () => {
  const cases = [
    ["20250304", "yyyy.MM.dd"],
    ["1234567", "###-####"],
    ["1234.5", "#,###.00원"],
    ["3", "건"],
  ];
  const { texts } = await show(
    cases.map(([value, format]) => <w2.Text key={value} value={value} displayFormat={format} />),
  );
  assert.deepEqual(texts("span"), ["2025.03.04", "123-4567", "1,234.50원", "3건"]);
});

test("a spinner holds a number within its limits", async () => {
  const { page, type, element } = await show(<w2.Spinner id="size" min="10" max="20" />);
  const size = page.find("size", w2.SpinnerControl);
  assert.equal(size.getValue(), 10);
  for (const [typed, value] of [
    ["15", 15],
    ["99", 20],
    ["", 20],
    ["3", 10],
  ] as const) {
    await type("input", typed);
    assert.deepEqual([size.getValue(), element("input").value], [value, String(value)]);
  }
});
