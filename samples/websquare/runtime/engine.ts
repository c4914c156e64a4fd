/** The functions of the WebSquare engine that scripts call. The rules read `globals` to learn which exist. */
import type { Page } from "./page.ts";
import { addDays, dateText, daysBetween } from "./services/dates.ts";
import { closePopup, closePopupCalled, openPopup, parameter, popupAround } from "./services/windows.ts";
import { Submission, type SubmissionOptions } from "./submission.ts";
import type { Json, Loose } from "./types.ts";

/** The modules of the engine that the runtime has in place from the start. */
const MODULES = ["uiplugin.popup"];

/** The names of the screen that embeds or has opened this one. */
export function parentWindow(page: Page): Loose {
  const parent = page.placement.parent ?? page.host.outerPage;
  if (!parent) throw new Error("The screen uses its parent, but is shown without one.");
  return { ...parent.window, $p: engine(parent).$p };
}

/** As `$p.getParameter` reads them. */
function parametersIn({ dataObject }: Json): Json {
  if (!dataObject) return {};
  return dataObject.name === "param" ? dataObject.data : { [dataObject.name]: dataObject.data };
}

export function engine(page: Page) {
  const member = (id: string): Loose => page.members.get(id);
  const globals = {
    $p: {
      getComponentById: (id: string) => member(id),
      getSubmission: (id: string) => member(id),
      createSubmission: (options: SubmissionOptions & Json) => page.submission(options),
      executeSubmission: (submission: Submission | string, data?: Json | null, control?: Loose) =>
        void page.find(submission, Submission).execute(data, control),
      getParameter: (key: string) => (key === "param" ? parameter(page) : parameter(page, key)),
      url: (url: string, options?: Json) => page.host.navigate(url, options?.param),
      parent: (): Loose => parentWindow(page),
      openPopup: (url: string, options: Json = {}) => openPopup(page, url, options, parametersIn(options)),
      closePopup: (id?: string) => (id ? closePopupCalled(page, id) : closePopup(page)),
      getPopupId: (): Loose => popupAround(page)?.popupId,
      isPopup: () => popupAround(page) !== undefined,
      getCurrentServerDate: (pattern?: string): Loose => dateText(page.host.now?.() ?? new Date(), pattern),
      getFormattedDate: (date: Date, pattern?: string): Loose => dateText(date, pattern),
      dateAdd: (date: Loose, days: Loose): Loose => addDays(date, days),
      dateDiff: (from: Loose, to: Loose): Loose => daysBetween(from, to),
      log: (message: Loose) => console.log(message),
      URLEncoder: (text: Loose) => encodeURIComponent(text),
    },
    WebSquare: {
      util: {
        getComponentById: (id: string) => member(id),
        getNumber: (value: Loose): Loose => Number(String(value).replaceAll(",", "")),
        getBoolean: (value: Loose) => String(value) === "true",
      },
      text: { trim: (text: Loose) => String(text).trim() },
      date: {
        getCurrentServerDate: (pattern?: string): Loose => dateText(page.host.now?.() ?? new Date(), pattern),
        getFormattedDate: (date: Date, pattern?: string): Loose => dateText(date, pattern),
        dateAdd: (date: Loose, days: Loose): Loose => addDays(date, days),
        dateDiff: (from: Loose, to: Loose): Loose => daysBetween(from, to),
      },
    },
    requires: (module: string) => {
      if (!MODULES.includes(module)) throw new Error(`The engine's module ${module} is not in the runtime.`);
    },
  };
  return globals;
}
