/** Takes a screen through all that its source can do, and collects what goes wrong. */
import {
  CODES_SUBMISSION,
  type Host,
  type Json,
  ManualWork,
  type Page,
  type Request,
  type Screen,
  Submission,
} from "#runtime";
import { actionsOn, edit, selectRows } from "./actions.ts";
import { causeOf } from "./causes.ts";
import { popupReplies, sampleData, sampleParent, sampleReply, standIn } from "./derived.ts";
import { type Outcome, outcomeOf, stateOf } from "./effects.ts";
import { collectionOf, type Ir, type IrSubmission } from "./ir.ts";
import { Visit } from "./visit.tsx";

/** What a layer looks at on the tour. Each function returns the problems that it sees. */
export interface Checks {
  mounted?(page: Page): string[];
  request?(request: Request, source: IrSubmission): string[];
  reply?(page: Page, source: IrSubmission, reply: Json): string[];
  /** In place of derived replies. */
  send?: Host["send"];
  keepsOutcomes?: boolean;
  /** What the layer has left out, once the tour has ended. */
  unchecked?(): string[];
}

export const OPENING = "opening the screen";
/** For a popup that is marked as not among the screens, or that is another screen's to answer for. */
const UNKNOWN_SCREEN: Screen = { title: "", frame: {}, build: () => null };

export class Tour {
  /** Each problem, and what was being done when it first came up. */
  readonly problems = new Map<string, string>();
  /** By act, such as "a click on btn_save". */
  readonly outcomes = new Map<string, Outcome>();
  /** For each `TODO(manual)` that was reached, the acts that it ended. */
  readonly stops = new Map<string, Set<string>>();
  private readonly answered = new Set<IrSubmission>();
  private readonly sources: IrSubmission[];
  private doing = OPENING;
  private current = new Visit();
  /** What the screen and its popups read from a reply, beside its targets. */
  private reply: Json = {};

  constructor(
    private readonly screen: Screen,
    private readonly ir: Ir,
    private readonly checks: Checks,
  ) {
    this.sources = [...ir.submissions, ...ir.dynamic_submissions];
  }

  async run(): Promise<void> {
    const report = (error: unknown) => this.report(error);
    process.on("unhandledRejection", report);
    await this.tryEverything();
    process.off("unhandledRejection", report);
  }

  private async tryEverything(): Promise<void> {
    this.reply = { ...(await popupReplies(this.screen)), ...this.ir.reply };
    let names: string[] = [];
    await this.visit(OPENING, ({ page }) => {
      this.note(this.checks.mounted?.(page));
      names = actionsOn(page).map(({ name }) => name);
    });
    if (this.problems.size) return;
    // Each action gets a new page, so that none hides the fault of the next.
    for (const [at, name] of names.entries()) await this.tryAction(name, at);
    for (const source of this.ir.submissions) {
      const needsItsScript = source.varies || (source.takes_data && this.answered.has(source));
      if (!needsItsScript)
        await this.visit(`sending ${source.id}`, ({ page }) => page.find(source.id, Submission).execute());
    }
    for (const source of this.ir.dynamic_submissions) {
      const handler = source.owner?.startsWith("scwin.") ? source.owner : undefined;
      if (!this.answered.has(source)) await this.visit(`calling ${handler}`, ({ page }) => page.handler(handler)?.());
    }
    this.doing = "the whole tour";
    const silent = this.sources.filter((source) => !source.varies && !this.answered.has(source));
    this.note(silent.map(({ id }) => `The submission ${id} was never sent and answered.`));
  }

  /** If the action opens a popup, it is followed by each action of that, so that the popup's result comes back. */
  private async tryAction(name: string, at: number): Promise<void> {
    let inPopup: string[] = [];
    const perform = async (visit: Visit) => {
      const earlier = visit.popup;
      actionsOn(visit.page)[at]?.perform();
      await visit.settle();
      if (visit.popup && visit.popup !== earlier) inPopup = actionsOn(visit.popup).map((action) => action.name);
    };
    await this.visit(name, perform);
    for (const [innerAt, inner] of inPopup.entries()) {
      await this.visit(`${name}, then ${inner} in its popup`, async (visit) => {
        await perform(visit);
        const { popup } = visit;
        if (!popup) return;
        selectRows(popup, [...popup.members.keys()]);
        edit(popup, []);
        await visit.settle();
        actionsOn(popup)[innerAt]?.perform();
      });
    }
  }

  private async visit(doing: string, act: (visit: Visit) => unknown): Promise<void> {
    this.doing = OPENING;
    sessionStorage.clear();
    const visit = (this.current = new Visit());
    try {
      const record = (name: string, values: unknown[]) => visit.record(`calls its parent's ${name}`, values);
      const host = { ...this.host(), outerPage: sampleParent(this.ir.parent, this.host(), record) };
      visit.open(this.screen, host, structuredClone(this.ir.parameters));
      await visit.settle();
      if (!visit.page) return this.note(this.problems.size ? [] : ["The screen did not mount."]);
      if (doing !== OPENING) {
        this.doing = "selecting and editing a row";
        const ids = (side: "ref" | "target") => this.sources.flatMap((source) => source[side].map(({ id }) => id));
        selectRows(visit.page, ids("target"));
        await visit.settle();
        edit(visit.page, ids("ref"));
        await visit.settle();
        visit.events.clear();
      }
      this.doing = doing;
      const before = doing === OPENING ? new Map() : stateOf(visit.page);
      await act(visit);
      await visit.settle();
      if (this.checks.keepsOutcomes) this.outcomes.set(doing, outcomeOf(visit, this.ir, before));
    } catch (error) {
      this.report(error);
    } finally {
      visit.close();
    }
  }

  private host(): Host {
    return {
      send: (request) => this.send(request),
      load: async (url, opener) => {
        const isMarked = this.ir.unsupported.some((why) => why.endsWith("among the screens"));
        if (isMarked || opener.placement.parent) return UNKNOWN_SCREEN;
        throw new Error(`The screen opens ${url}, which is not among its \`popups\`.`);
      },
      navigate: (url, parameters) => {
        this.current.record("moves to another address", [url, parameters]);
        this.note(url ? [] : ["The screen moves to no address."]);
      },
      download: (name, data) => {
        this.current.record("downloads a file", name);
        this.note(data.length ? [] : [`The download ${name} is empty.`]);
      },
      onClose: (callback, result) => this.current.record("closes the screen", [callback, result]),
      report: (error) => this.report(error),
      user: { id: "tester", isAdmin: true },
      outerCollection: (name) => standIn(this.ir.aliases, name, this.host()),
      onReply: (submission, reply) => {
        const source = this.sourceOf(submission);
        if (!source) return;
        this.answered.add(source);
        if (!source.varies) this.note(this.checks.reply?.(submission.page, source, reply));
      },
    };
  }

  private async send(request: Request) {
    const { submission } = request;
    const source = this.sourceOf(submission);
    if (source) this.current.record(`sends ${source.id}`, [request.url, request.body]);
    const isOwn = !submission.page.placement.parent;
    if (source && !source.varies) this.note(this.checks.request?.(request, source));
    if (isOwn && !source && submission.id !== CODES_SUBMISSION) {
      this.note([`${request.method} ${request.url} is sent, but the source has no such submission.`]);
    }
    if (this.checks.send && isOwn) return this.checks.send(request);
    const targets = source && !source.varies ? this.replyFor(source) : sampleReply(submission);
    return { status: 200, text: JSON.stringify({ ...this.reply, ...targets }) };
  }

  /** From the source's declarations, not the output's. */
  private replyFor(source: IrSubmission): Json {
    const entries = source.target.map(({ id, key }) => {
      const collection = collectionOf(this.ir, id);
      return [key ?? id, collection && sampleData(collection.options.fields, collection.kind === "dataList")];
    });
    return Object.fromEntries(entries);
  }

  private sourceOf({ id = "", action, page }: Submission): IrSubmission | undefined {
    if (page.placement.parent || id === CODES_SUBMISSION) return undefined;
    const named = this.sources.filter((source) => source.id === id);
    return (
      named.find((source) => source.options.action === action) ??
      named[0] ??
      this.sources.find((source) => source.varies && !source.id)
    );
  }

  /** A `TODO(manual)` behind a button leaves its act unchecked. One that keeps the screen from opening fails it. */
  private report(error: unknown): void {
    this.current.errors.push(error instanceof ManualWork ? error.what : String(error));
    if (error instanceof ManualWork && this.doing !== OPENING) {
      this.stops.set(error.what, new Set(this.stops.get(error.what)).add(this.doing));
      return;
    }
    this.note([causeOf(error, this.ir)]);
  }

  private note(problems: string[] = []): void {
    for (const problem of problems) if (!this.problems.has(problem)) this.problems.set(problem, this.doing);
  }
}
