import type { Collection } from "./data/collection.ts";
import type { Page, Screen } from "./page.ts";
import type { Submission } from "./submission.ts";
import type { Json, Loose } from "./types.ts";

export interface Request {
  method: string;
  url: string;
  body?: Json;
  submission: Submission;
}

export interface Reply {
  status: number;
  text: string;
}

/** What the application around the screens provides. */
export interface Host {
  send(request: Request): Promise<Reply>;
  /** The converted screen for an address, such as `/ui/orders/list.xml`, that is not among a screen's own `popups`. */
  load(url: string, opener: Page): Promise<Screen>;
  /** Show another screen in place of this one. */
  navigate(url: string, parameters?: Json): void;
  download(name: string, data: Uint8Array): void;
  /** A handler threw. The page shows the error too. */
  report(error: unknown): void;
  user?: { id: string; isAdmin: boolean };
  /** The language pack. A message that it lacks is shown as its id. */
  messages?: Record<string, string>;
  contextPath?: string;
  /** What an alias stands for when its screen is shown with no parent. */
  outerCollection?(id: string): Collection | undefined;
  /** What `$p.parent()` stands for when a screen is shown with no parent. */
  outerPage?: Page;
  /** The server's time. Without this, it is taken to be the browser's. */
  now?(): Date;
  onOpen?(page: Page): void;
  /** A screen that nothing has opened closes itself as a popup would. */
  onClose?(callback: Loose, result: Loose): void;
  /** A reply is in its targets, and the submission's handler is about to run. */
  onReply?(submission: Submission, reply: Loose): void;
}

/** A `Host.send` that makes real requests. With a `base`, all go there, also those whose address names a server. */
export function sendTo(base: string, fetcher: typeof fetch = fetch): Host["send"] {
  return async ({ method, url, body }) => {
    const headers = { "Content-Type": "application/json; charset=UTF-8" };
    const address = base ? `${base}/${url.replace(/^(https?:)?\/\/[^/]*/i, "").replace(/^\//, "")}` : url;
    const response = await fetcher(address, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, text: await response.text() };
  };
}
