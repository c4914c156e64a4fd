/** Popups, and the parameters that pass between screens. */
import type { Page } from "../page.ts";
import type { Handler, Json, Loose } from "../types.ts";

export function parameter(page: Page, key?: string): Loose {
  const all = page.placement.parameters ?? {};
  return key === undefined ? all : (all[key] ?? "");
}

export function openPopup(page: Page, url: string, options: Json = {}, parameters: Json = {}): void {
  const title = options.popupName ?? options.title;
  const opened = page.host.load(url).then((screen) => {
    page.popups.push({
      number: page.version,
      title: title ?? screen.title,
      width: parseInt(options.width) || undefined,
      screen,
      parameters,
    });
    page.changed();
  });
  page.track(opened);
}

/** Close the popup that holds this page, and give `result` to a callback of the page that opened it. */
export function closePopup(page: Page, callback?: Handler | string, result?: Loose): void {
  const { parent, close } = page.placement;
  if (!parent) return;
  if (!close) return closePopup(parent, callback, result);
  close();
  parent.run(() => parent.handler(callback)?.(result));
}
