import type { ReactNode } from "react";
import type { Control } from "./controls/control.ts";
import type { Collection, CollectionOptions } from "./data/collection.ts";
import { DataList } from "./data/list.ts";
import { DataMap } from "./data/map.ts";
import { ManualWork } from "./errors.ts";
import type { Host } from "./host.ts";
import type { Member } from "./member.ts";
import { Submission, type SubmissionOptions } from "./submission.ts";
import type { Handler, Json, Loose } from "./types.ts";

/** What an application's common library does unasked, on every screen. */
export interface Frame {
  afterLoad?(page: Page): void;
  afterReply?(page: Page, event: Loose): void;
}

export interface Screen {
  title: string;
  frame: Frame;
  /** The modules of the popups that the script names, by their addresses. */
  popups?: Record<string, () => Promise<{ default: Screen; samples?: Json }>>;
  /** Declare the data, run the script, and return the components. */
  build(page: Page): ReactNode;
}

export interface Dialog {
  kind: "alert" | "confirm";
  message: string;
  answer(isYes: boolean): void;
}

export interface Popup {
  number: number;
  id?: string;
  /** Asked when the user closes the popup. It stays open if this returns false. */
  closeAction?: Handler;
  title: string;
  width?: number;
  screen: Screen;
  parameters: Json;
}

export interface Placement {
  parent?: Page;
  parameters?: Json;
  /** Given to a popup. */
  close?: () => void;
  popupId?: string;
}

/** One showing of a screen: its members, its script's state, and what is open above it. */
export class Page {
  readonly scwin: Json = {};
  readonly members = new Map<string, Member>();
  /** The mounted controls, with or without an id. */
  readonly controls = new Set<Control>();
  readonly pending = new Set<Promise<unknown>>();
  /** The user is asked before a change of these is lost. */
  readonly guarded = new Set<Collection>();
  readonly frame: Frame;
  dialogs: Dialog[] = [];
  popups: Popup[] = [];
  error?: string;
  version = 0;
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly screen: Screen,
    readonly host: Host,
    readonly placement: Placement = {},
  ) {
    this.frame = screen.frame;
  }

  dataMap(id: string, options: CollectionOptions): DataMap {
    return this.add(new DataMap(this, id, options));
  }

  dataList(id: string, options: CollectionOptions): DataList {
    return this.add(new DataList(this, id, options));
  }

  aliasDataMap(id: string, scope: string): DataMap {
    return this.alias(id, scope, DataMap);
  }

  aliasDataList(id: string, scope: string): DataList {
    return this.alias(id, scope, DataList);
  }

  submission(options: SubmissionOptions): Submission {
    return this.add(new Submission(this, options));
  }

  /** The control that the component with this id will use. */
  control<C extends Control>(id: string, kind: new (page: Page, id: string) => C): C {
    const known = this.members.get(id);
    return known instanceof kind ? known : this.add(new kind(this, id));
  }

  /** A member of a kind, given as itself or by its id. */
  find<M>(member: M | string, kind: abstract new (...values: Loose[]) => M): M {
    const found = typeof member === "string" ? this.members.get(member.replace(/^data:/, "")) : member;
    if (found instanceof kind) return found;
    throw new Error(`The screen has no ${kind.name} called ${typeof member === "string" ? member : "that"}.`);
  }

  collection(id: string): DataMap | DataList {
    const found = this.members.get(id);
    if (found instanceof DataMap || found instanceof DataList) return found;
    throw new Error(`The screen has no collection called ${id}.`);
  }

  /** The members and `scwin` by name, as the script of another screen sees them. */
  get window(): Json {
    return { ...Object.fromEntries(this.members), scwin: this.scwin };
  }

  get hasUnsavedChanges(): boolean {
    return [...this.guarded].some((collection) => collection.getModifiedIndex().length > 0);
  }

  /** A callback, given as a function or by a name such as "scwin.saved". */
  handler(callback?: Handler | string | null): Handler | undefined {
    if (!callback) return undefined;
    if (typeof callback !== "string") return callback;
    const name = callback.replace(/^scwin\.|\(\);?$/g, "");
    return (...values) => {
      if (typeof this.scwin[name] !== "function") throw new Error(`The screen has no handler called ${callback}.`);
      return this.scwin[name](...values);
    };
  }

  /** Stands where the rules could not convert something. */
  manual(what: string): Loose {
    throw new ManualWork(what);
  }

  ask(kind: Dialog["kind"], message: Loose, then?: (isYes: boolean) => unknown): void {
    const answer = (isYes: boolean) => {
      this.dialogs = this.dialogs.filter((one) => one.answer !== answer);
      this.changed();
      this.run(() => then?.(isYes));
    };
    this.dialogs.push({ kind, message: String(message), answer });
    this.changed();
  }

  /** Run script code. An error is shown and reported, and the page goes on. */
  run<T>(code: () => T): T | undefined {
    try {
      const result = code();
      if (result instanceof Promise) result.catch((error) => this.fail(error));
      return result;
    } catch (error) {
      this.fail(error);
    }
  }

  /** As `run`, for work that ends later. */
  track(work: Promise<unknown>): Promise<void> {
    const tracked: Promise<void> = work
      .catch((error) => this.fail(error))
      .then(() => void this.pending.delete(tracked));
    this.pending.add(tracked);
    return tracked;
  }

  changed(): void {
    this.version += 1;
    this.listeners.forEach((listener) => listener());
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private fail(error: unknown): void {
    this.host.report(error);
    const message = error instanceof Error ? error.message : String(error);
    // A formatter fails while React renders, and again on every render.
    if (message !== this.error) queueMicrotask(() => this.changed());
    this.error = message;
  }

  private add<M extends Member>(member: M): M {
    this.members.set(member.id, member);
    return member;
  }

  private alias<C extends Member>(id: string, scope: string, kind: new (...values: Loose[]) => C): C {
    const steps = scope.split("/");
    const name = steps.pop()!;
    const owner = steps.reduce<Page | undefined>((page, step) => (step === ".." ? page?.placement.parent : page), this);
    const found = owner ? owner.members.get(name) : this.host.outerCollection?.(name);
    if (!(found instanceof kind)) throw new Error(`The alias ${id} finds no ${kind.name} at ${scope}.`);
    this.members.set(id, found);
    return found;
  }
}
