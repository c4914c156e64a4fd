/** Popups, and the parameters that pass between screens. */
import type { Page, Placement, Screen } from "../page.ts";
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
      id: options.id,
      closeAction: page.handler(options.closeAction),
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
  confirmLeaving(page, () => {
    close();
    parent.run(() => parent.handler(callback)?.(result));
  });
}

/** Close the popup with this id, whether this page has opened it or lies in it. */
export function closePopupCalled(page: Page, id: string): void {
  const { parent } = page.placement;
  if (page.popups.some((popup) => popup.id === id)) {
    page.popups = page.popups.filter((popup) => popup.id !== id);
    page.changed();
  } else if (parent) closePopupCalled(parent, id);
  else page.host.onClose?.(undefined, id);
}

/** The popup that holds this page, which may be embedded in it. */
export function popupAround(page?: Page): Placement | undefined {
  return !page || page.placement.close ? page?.placement : popupAround(page.placement.parent);
}

export function confirmLeaving(page: Page, leave: () => void): void {
  if (!page.hasUnsavedChanges) return leave();
  page.ask("confirm", "저장하지 않은 변경 내용이 있습니다. 닫을까요?", (isYes) => isYes && leave());
}
