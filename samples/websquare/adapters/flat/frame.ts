/** The frame whose functions all lie on `com`, as in `com.alert`. The rules read `globals` to learn which exist. */
import * as w2 from "#runtime";
import type { Control, GridControl, Handler, Json, Loose, Page, Submission, SubmissionOptions } from "#runtime";

type Callback = Handler | string;
type Options = SubmissionOptions & Json;

const CODES: w2.CodeService = {
  action: "/common/selectCodeList",
  prefix: "dlt_commonCode",
  label: "CODE_NM",
  value: "COM_CD",
  request: (codes) => ({ dma_commonCode: { GRP_CD: codes.join(","), DATA_PREFIX: CODES.prefix } }),
};

export const frame: w2.Frame = {
  afterReply(page, { responseJSON: { rsMsg } }) {
    if (rsMsg?.statusCode === "E") page.ask("alert", rsMsg.message);
  },
};

/** What stands in for the frame's own pages. adapter.json maps their files to these names. */
export const parts = { title: w2.titleBar("txt_H1"), help: w2.helpPanel("dma_fileDesc") };

export function globalsOf(page: Page) {
  const { host } = page;
  const globals = {
    gcm: {
      CONTEXT_PATH: host.contextPath ?? "",
      MESSAGE_CODE: { STATUS_SUCCESS: "S", STATUS_ERROR: "E", STATUS_WARNING: "W" },
    },
    com: {
      executeSubmission: (submission: Submission | string, data?: Json | null, control?: Control) =>
        void page.find(submission, w2.Submission).execute(data, control),
      executeSubmission_dynamic: (options: Options, data?: Json | null, control?: Control) =>
        void page.submission(options).execute(data, control),
      createSubmission: (options: Options) => page.submission(options),
      getResultCode: (event: Loose): Loose => event?.responseJSON?.rsMsg?.statusCode ?? "E",
      setCommonCode: (uses: w2.CodeUse[], then?: Callback) => w2.loadCodes(page, CODES, uses, then),

      alert: (message: Loose, then?: Callback) => page.ask("alert", message, page.handler(then)),
      confirm: (message: Loose, then?: Callback) => page.ask("confirm", message, page.handler(then)),
      openPopup: (url: string, options?: Json, data?: Json) => w2.openPopup(page, url, options, data),
      closePopup: (then?: Callback, result?: Loose) => w2.closePopup(page, then, result),
      getParameter: (key?: string) => w2.parameter(page, key),
      getFullPath: (path: string) => (host.contextPath ?? "") + path,
      isAdmin: () => host.user?.isAdmin ?? false,
      getLoginUserId: () => host.user?.id ?? "",

      setEnterKeyEvent: (group: Control, handler: Callback) => w2.onEnterKey(group, page.handler(handler)),
      setGridViewDelCheckBox: (grids: GridControl | GridControl[]) =>
        [grids].flat().forEach((grid) => w2.deleteByCheckBox(grid, grid.getColumnID(0))),
      getGridViewDataList: (grid: GridControl) => grid.list,
      validateGroup: (group: Control, rules?: Json[]) => w2.validateGroup(group, rules),
      validateGridView: (grid: GridControl, rules?: Json[]) => w2.validateGrid(grid, rules),
      downLoadExcel: (grid: GridControl) => w2.downloadGrid(grid),

      fillZero: (text: Loose, length: number) => String(text).padStart(length, "0"),
      transComma: (value: Loose) => w2.formatNumber(value),
      transDate: (text: Loose) => w2.formatDate(text),
      transPhone: (text: Loose) => w2.formatPhone(text),
      transRound: (value: Loose) => Math.round(value),
      transFloor: (value: Loose) => Math.floor(value),
      transUpper: (text: Loose) => String(text).toUpperCase(),
      checkEmail: (text: Loose) => w2.isEmail(text),
      strSerialize: (value: Loose) => (typeof value === "string" ? value : JSON.stringify(value)),
    },
  };
  return globals;
}
