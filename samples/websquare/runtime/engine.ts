/** The functions of the WebSquare engine that scripts call. The rules read `globals` to learn which exist. */
import type { Page } from "./page.ts";
import { closePopup, parameter } from "./services/windows.ts";
import { Submission, type SubmissionOptions } from "./submission.ts";
import type { Json, Loose } from "./types.ts";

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
      closePopup: () => closePopup(page),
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
    },
  };
  return globals;
}
