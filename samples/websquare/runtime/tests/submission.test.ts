import assert from "node:assert/strict";
import { test } from "node:test";
import { Control, sendTo } from "#runtime";
import { pageWithList, testHost } from "./support.tsx";

test("only modified rows are sent, under their key", async () => {
  const { host, requests } = testHost();
  const { page, list } = pageWithList(host);
  list.deleteRow(1);
  await page
    .submission({ id: "save", action: "/save", ref: 'data:json,[{"id":"list","key":"rows","action":"modified"}]' })
    .execute();
  assert.deepEqual(requests[0].body, { rows: [{ chk: "", name: "ink", count: 10, rowStatus: "D" }] });
});

test("a GET request carries a map as its query, and refuses rows", async () => {
  const { host, requests, errors } = testHost();
  const { page } = pageWithList(host);
  page.dataMap("filter", { fields: [{ id: "word" }], data: [{ word: "a&b" }] });
  await page.submission({ id: "find", action: "/find?page=1", method: "get", ref: "data:json,filter" }).execute();
  await page.submission({ id: "save", action: "/save", method: "get", ref: "data:json,list" }).execute();
  const sent = requests.map(({ url, body }) => [url, body]);
  assert.deepEqual(sent, [["/find?page=1&word=a%26b", undefined]]);
  assert.match(String(errors), /save has rows/);
});

test("with a base, no request goes to the server that its address names", async () => {
  const addresses: unknown[] = [];
  const fetcher = async (address: unknown) => (addresses.push(address), new Response("{}"));
  const { page } = pageWithList({ ...testHost().host, send: sendTo("/replay", fetcher) });
  for (const action of ["https://shop.example/a", "/a", "a"]) await page.submission({ id: "s", action }).execute();
  assert.deepEqual(addresses, ["/replay/a", "/replay/a", "/replay/a"]);
});

test("the reply is in the target when the handler runs", async () => {
  const { page, list } = pageWithList(testHost({ list: [{ name: "nib" }], total: 9 }).host);
  page.scwin.done = (event: any) => (page.scwin.seen = [list.getColData("name"), event.responseJSON.total]);
  await page
    .submission({ id: "find", action: "/find", target: "data:json,list", submitDoneHandler: "scwin.done" })
    .execute();
  assert.deepEqual(page.scwin.seen, [["nib"], 9]);
});

test("a failed request is told to the user, and changes no target", async () => {
  const { page, list } = pageWithList(testHost({ list: [] }, 500).host);
  const seen: string[] = [];
  const ev = { submitdone: () => seen.push("done"), submiterror: () => seen.push("error") };
  await page.submission({ id: "find", action: "/find", target: "data:json,list", ev }).execute();
  assert.deepEqual([seen, list.getRowCount(), page.dialogs[0].message], [["error"], 2, "POST /find failed (500)."]);
});

test("a submit handler can cancel the request", async () => {
  const { host, requests } = testHost();
  await pageWithList(host)
    .page.submission({ id: "find", action: "/find", ev: { submit: () => false } })
    .execute();
  assert.deepEqual(requests, []);
});

test("an error in a handler is reported", async () => {
  const { host, errors } = testHost();
  const { page } = pageWithList(host);
  await page.submission({ id: "find", action: "/find", submitDoneHandler: () => page.manual("upload") }).execute();
  assert.match(String(errors), /TODO\(manual\): upload/);
});

test("names may be in single quotes, and a control may be given by its id", async () => {
  const { host, requests } = testHost();
  const { page } = pageWithList(host);
  const button = page.control("save", Control);
  const sent = page.submission({ id: "send", action: "/save", ref: "data:json,['list']" }).execute(null, "save");
  assert.equal(button.getDisabled(), true);
  await sent;
  assert.deepEqual([Object.keys(requests[0].body!), button.getDisabled()], [["list"], false]);
});
