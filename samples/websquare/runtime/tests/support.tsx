import assert from "node:assert/strict";
import type { ReactNode } from "react";
import * as w2 from "#runtime";
import { Visit } from "../../checks/visit.tsx";

export const FIELDS = [
  { id: "chk", ignoreStatus: true },
  { id: "name", name: "Name" },
  { id: "count", dataType: "number" },
];
export const ROWS = [
  { name: "pen", count: 2 },
  { name: "ink", count: 10 },
];

/** A host that records what it is asked, and answers every request alike. */
export function testHost(reply: w2.Json = {}, status = 200) {
  const requests: w2.Request[] = [];
  const errors: unknown[] = [];
  const downloads: Uint8Array[] = [];
  const host: w2.Host = {
    send: async (request) => (requests.push(request), { status, text: JSON.stringify(reply) }),
    load: async (url) => assert.fail(url),
    navigate: (url) => assert.fail(url),
    download: (_, data) => void downloads.push(data),
    report: (error) => void errors.push(error),
  };
  return { host, requests, errors, downloads };
}

export function screenOf(build: (page: w2.Page) => ReactNode): w2.Screen {
  return { title: "Test", frame: {}, build };
}

export function pageWithList(host = testHost().host) {
  const page = new w2.Page(
    screenOf(() => null),
    host,
  );
  return { page, list: page.dataList("list", { fields: FIELDS, data: ROWS }) };
}

/** Show some components over a list and a map, and act on them as a user. */
export async function show(content: ReactNode, host = testHost().host) {
  document.body.replaceChildren();
  const screen = screenOf((page) => {
    page.dataList("list", { fields: FIELDS, data: ROWS });
    page.dataMap("map", { fields: FIELDS });
    return <w2.Body>{content}</w2.Body>;
  });
  const visit = new Visit();
  visit.open(screen, host);
  const settle = () => visit.settle(false);
  const element = (selector: string) =>
    visit.container.querySelector<HTMLInputElement>(selector) ?? assert.fail(selector);
  const act = async (selector: string, action: (element: HTMLInputElement) => unknown) => {
    action(element(selector));
    await settle();
  };
  await settle();
  const { page } = visit;
  return {
    page,
    list: page.find("list", w2.DataList),
    map: page.find("map", w2.DataMap),
    settle,
    element,
    texts: (selector: string) => [...visit.container.querySelectorAll(selector)].map((one) => one.textContent),
    click: (selector: string) => act(selector, (one) => one.click()),
    async type(selector: string, text: string) {
      await act(selector, (one) => one.focus());
      await act(selector, (one) => {
        // React ignores a value that is set through the element's own property.
        Reflect.set(Object.getPrototypeOf(one), "value", text, one);
        one.dispatchEvent(new Event(one.tagName === "SELECT" ? "change" : "input", { bubbles: true }));
      });
      (document.activeElement as HTMLElement).blur();
      await settle();
    },
  };
}
