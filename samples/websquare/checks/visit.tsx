/** One showing of a screen in the test's DOM, with a user who agrees to everything. */
import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import { type Host, type Json, type Page, type Screen, ScreenView } from "#runtime";
import { resetClock, takeTimers } from "./clock.ts";

const MOST_ROUNDS = 50;
/** A timer that starts itself again, as a clock's does, would never end. */
const ROUNDS_WITH_TIMERS = 5;

export class Visit {
  /** The screen's own page, then those that it embeds or opens. */
  readonly pages: Page[] = [];
  readonly container = document.body.appendChild(document.createElement("div"));
  /** What has gone out to the user, the server or another screen: by effect, each value as JSON. */
  readonly events = new Map<string, string>();
  /** What the script has thrown. */
  readonly errors: string[] = [];
  private root?: Root;

  open(screen: Screen, host: Host, parameters?: Json): void {
    resetClock();
    const root = (this.root = createRoot(this.container, { onUncaughtError: (error) => host.report(error) }));
    const onOpen = (page: Page) => {
      if (page.placement.parent) this.pages.push(page);
      else this.pages.unshift(page);
      if (page.placement.close) this.record("opens a popup", [page.screen.title, page.placement.parameters]);
    };
    flushSync(() => root.render(<ScreenView screen={screen} host={{ ...host, onOpen }} parameters={parameters} />));
  }

  get page(): Page {
    return this.pages[0];
  }

  /** The popup that the screen has opened, unless it is closed again. */
  get popup(): Page | undefined {
    const isOpen = ({ screen, placement }: Page) =>
      placement.close && this.page.popups.some((popup) => popup.screen === screen);
    return this.pages.findLast(isOpen);
  }

  record(effect: string, value: unknown): void {
    // A script may hand a popup its collections, which lead back to the page.
    const json = JSON.stringify(value ?? null, (_, one) => one?.getID?.() ?? one);
    this.events.set(effect, this.events.has(effect) ? `${this.events.get(effect)}, ${json}` : json);
  }

  /** Wait until every timer has run and every reply is shown. Questions get a yes, unless `answer` is false. */
  async settle(answer = true): Promise<void> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await new Promise((done) => setImmediate(() => setImmediate(done)));
      const pending = this.pages.flatMap((page) => [...page.pending]);
      const dialogs = answer ? this.pages.flatMap((page) => page.dialogs) : [];
      const timers = round < ROUNDS_WITH_TIMERS ? takeTimers() : [];
      if (!pending.length && !dialogs.length && !timers.length) return;
      await Promise.all(pending);
      for (const timer of timers) this.page?.run(timer);
      for (const dialog of dialogs) {
        this.record(dialog.kind === "alert" ? "shows a message" : "asks a question", dialog.message);
        dialog.answer(true);
      }
    }
    throw new Error(`The screen still sends requests or asks questions after ${MOST_ROUNDS} rounds.`);
  }

  close(): void {
    this.root?.unmount();
    this.container.remove();
  }
}
