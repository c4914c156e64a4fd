/** Popups, and the parameters that pass between screens. */
import type { Page, Screen } from "../page.ts";
import type { Handler, Json, Loose } from "../types.ts";

export function parameter(page: Page, key?: string): Loose {
  const all = page.placement.parameters ?? {};
  return key === undefined ? all : (all[key] ?? "");
}

export function openPopup(page: Page, url: string, options: Json = {}, parameters: Json = {}): void {
  const title = options.popupName ?? options.title;
  const opened = screenAt(page, url).then((screen) => {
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

async function screenAt(page: Page, url: string): Promise<Screen> {
  const { popups = {} } = page.screen;
  const fitting = Object.keys(popups).filter((address) => url.split(/[?&]/)[0].endsWith(address));
  const [longest] = fitting.sort((one, other) => other.length - one.length);
  return longest ? (await popups[longest]()).default : page.host.load(url, page);
}

/** Close the popup that holds this page, and give `result` to a callback of the page that opened it. */
export function closePopup(page: Page, callback?: Handler | string, result?: Loose): void {
  const { parent, close } = page.placement;
  if (!parent) return page.host.onClose?.(callback, result);
  if (!close) return closePopup(parent, callback, result);
  close();
  parent.run(() => parent.handler(callback)?.(result));
}
