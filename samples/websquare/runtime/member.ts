import type { Page } from "./page.ts";
import type { Handler, Loose } from "./types.ts";

export type Events = Record<string, Handler | undefined>;

/** Something that a script knows by its id: a collection, a submission or a control. */
export abstract class Member {
  private bound: [event: string, handler: Handler][] = [];

  constructor(
    readonly page: Page,
    readonly id: string,
  ) {}

  /** The handlers that the screen declares in `ev`. */
  abstract get events(): Events;

  getID(): string {
    return this.id;
  }

  bind(event: string, handler: Handler): void {
    this.bound.push([event, handler]);
  }

  /** Without a handler, all that were bound to the event. Without an event, all that were bound. */
  unbind(event?: string, handler?: Handler): void {
    this.bound = this.bound.filter(([name, one]) => (event && name !== event) || (handler && one !== handler));
  }

  trigger(event: string, values: Loose[] = []): void {
    this.emit(event, ...values);
  }

  /** Returns false if a handler does, which cancels some events. */
  emit(event: string, ...values: Loose[]): boolean {
    const handlers = [this.events[event], ...this.bound.filter(([name]) => name === event).map(([, one]) => one)];
    const results = handlers.map((handler) => handler && this.page.run(() => handler.apply(this, values)));
    return !results.includes(false);
  }
}
