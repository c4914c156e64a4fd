/** One showing of a screen in the test's DOM, with a user who agrees to everything. */
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { type Host, type Json, type Page, type Screen, ScreenView } from "#runtime";

const MOST_ROUNDS = 50;

export class Visit {
  /** The screen's own page, then those that it embeds or opens. */
  readonly pages: Page[] = [];
  readonly container = document.body.appendChild(document.createElement("div"));
  /** How many dialogs of each kind have got their yes. */
  readonly answered = { alert: 0, confirm: 0 };
  private readonly root;

  constructor(screen: Screen, host: Host, parameters?: Json) {
    const opened = (page: Page) => (page.placement.parent ? this.pages.push(page) : this.pages.unshift(page));
    this.root = createRoot(this.container, { onUncaughtError: (error) => host.report(error) });
    flushSync(() =>
      this.root.render(<ScreenView screen={screen} host={{ ...host, onOpen: opened }} parameters={parameters} />),
    );
  }

  get page(): Page {
    return this.pages[0];
  }

  /** Wait until every reply has come and is shown. Questions get a yes, unless `answer` is false. */
  async settle(answer = true): Promise<void> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      await new Promise((done) => setImmediate(() => setImmediate(done)));
      const pending = this.pages.flatMap((page) => [...page.pending]);
      const dialogs = answer ? this.pages.flatMap((page) => page.dialogs) : [];
      if (!pending.length && !dialogs.length) return;
      await Promise.all(pending);
      for (const dialog of dialogs) {
        this.answered[dialog.kind] += 1;
        dialog.answer(true);
      }
    }
    throw new Error(`The screen still sends requests or asks questions after ${MOST_ROUNDS} rounds.`);
  }

  close(): void {
    this.root.unmount();
    this.container.remove();
  }
}
