import { Control } from "./controls/control.ts";
import { type Events, Member } from "./member.ts";
import type { Page } from "./page.ts";
import type { Handler, Json, Loose } from "./types.ts";

/** A collection in a request or a reply, under `key` or else under its id. */
export interface Part {
  id: string;
  key?: string;
  action?: string;
  append?: boolean | string;
}

export interface SubmissionOptions {
  id: string;
  action: string;
  method?: string;
  /** WebSquare's own notation, such as `data:json,{"id":"dlt_order","action":"modified"}`. */
  ref?: string;
  target?: string;
  ev?: Events;
  submitHandler?: Handler | string;
  submitDoneHandler?: Handler | string;
  submitErrorHandler?: Handler | string;
}

export function partsOf(notation = ""): Part[] {
  const text = notation.replace(/^\s*data:json\s*,/, "").trim();
  if (!text) return [];
  const parsed: (string | Part)[] = /^[[{]/.test(text) ? [JSON.parse(text.replaceAll("'", '"'))].flat() : [text];
  return parsed.map((part) => (typeof part === "string" ? { id: part } : part));
}

/** Sends the collections in `ref`, and puts the reply into those in `target`. */
export class Submission extends Member {
  action: string;
  method: string;
  ref: string;
  target: string;
  /** What a script gave in place of `ref`, for the request that is being made. */
  requestData?: Json;

  constructor(
    page: Page,
    private readonly options: SubmissionOptions,
  ) {
    super(page, options.id);
    this.action = options.action;
    this.method = options.method ?? "post";
    this.ref = options.ref ?? "";
    this.target = options.target ?? "";
  }

  get events(): Events {
    const { submitHandler, submitDoneHandler, submitErrorHandler, ev } = this.options;
    const [submit, submitdone, submiterror] = [submitHandler, submitDoneHandler, submitErrorHandler].map((one) =>
      this.page.handler(one),
    );
    return { submit, submitdone, submiterror, ...ev };
  }

  /** `control`, given as itself or by its id, is disabled until the reply has come. */
  execute(requestData?: Json | null, control?: Control | string): Promise<void> {
    const given = typeof control === "string" ? this.page.members.get(control) : control;
    const waiting = given instanceof Control ? given : undefined;
    if (!this.emit("submit", this)) return Promise.resolve();
    this.requestData = requestData ?? undefined;
    const body = this.requestData ?? this.body();
    waiting?.setDisabled(true);
    return this.page.track(this.exchange(body).finally(() => waiting?.setDisabled(false)));
  }

  private body(): Json | undefined {
    const parts = partsOf(this.ref).map(({ id, key, action }) => [key ?? id, this.page.collection(id).payload(action)]);
    return parts.length ? Object.fromEntries(parts) : undefined;
  }

  /** A GET request carries the keys of its maps, without the maps' own names. */
  private withQuery(address: string, data: Json): string {
    const values: Json = this.requestData ?? Object.assign({}, ...Object.values(data));
    if ([...Object.values(data).filter(Array.isArray), ...Object.values(values)].some((one) => one instanceof Object)) {
      throw new Error(`${this.id} has rows or nested data to send, which a GET request cannot carry.`);
    }
    return `${address}${address.includes("?") ? "&" : "?"}${new URLSearchParams(values)}`;
  }

  private async exchange(data?: Json): Promise<void> {
    const { host, frame } = this.page;
    const method = this.method.toUpperCase();
    const address = (this.action.startsWith("/") ? (host.contextPath ?? "") : "") + this.action;
    const [url, body] = method === "GET" && data ? [this.withQuery(address, data), undefined] : [address, data];
    const reply = await host
      .send({ method, url, body, submission: this })
      .catch((error) => ({ status: 0, text: String(error) }));
    const event: Loose = { id: this.id, resourceUri: url, responseStatusCode: reply.status, responseText: reply.text };
    if (reply.status < 200 || reply.status >= 300) {
      this.page.ask("alert", `${method} ${url} failed (${reply.status || reply.text}).`);
      this.emit("submiterror", event);
      return;
    }
    event.responseJSON = reply.text ? JSON.parse(reply.text) : {};
    for (const { id, key, append } of partsOf(this.target)) {
      const data = event.responseJSON[key ?? id];
      // Screens name targets that they do not declare, which the rules mark.
      if (data && this.page.members.has(id)) this.page.collection(id).receive(data, String(append) === "true");
    }
    host.onReply?.(this, event.responseJSON);
    frame.afterReply?.(this.page, event);
    this.emit("submitdone", event);
  }
}
