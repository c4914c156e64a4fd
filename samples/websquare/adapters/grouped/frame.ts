/** The frame whose functions come in groups, as in `com.sbm.execute`. The rules read `globals` to learn which exist. */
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

const UNDO_QUESTION = "MSG_CM_00052";

export const frame: w2.Frame = {
  /** `scwin.ondataload` runs once what `onpageload` asked for has come. */
  afterLoad(page) {
    page.track(Promise.all(page.pending).then(() => page.scwin.ondataload?.()));
  },
  afterReply(page, { responseJSON: { rsMsg } }) {
    if (rsMsg?.statusCode === "E") page.ask("alert", rsMsg.statusMsg);
  },
};

/** What stands in for the frame's own pages. adapter.json maps their files to these names. */
export const parts = { title: w2.titleBar("txt_h1"), help: w2.helpPanel("dma_fileDesc") };

export function globalsOf(page: Page) {
  const { host } = page;
  const ask = (kind: "alert" | "confirm", message: Loose, then?: Callback) =>
    page.ask(kind, message, (clickValue) => page.handler(then)?.({ clickValue }));
  const messageOf = (id: string, ...values: Loose[]) =>
    (host.messages?.[id] ?? id).replace(/\$\[(\d+)\]/g, (mark, at) => values[at] ?? mark);
  const globals = {
    gcm: {
      CONTEXT_PATH: host.contextPath ?? "",
      MESSAGE_CODE: { STATUS_SUCCESS: "S", STATUS_ERROR: "E", STATUS_WARNING: "W", STATUS_INFO: "I" },
    },
    com: {
      sbm: {
        execute: (submission: Submission | string, data?: Json | null, control?: Control) =>
          void page.find(submission, w2.Submission).execute(data, control),
        executeDynamic: (options: Options, data?: Json | null, control?: Control) =>
          void page.submission(options).execute(data, control),
        create: (options: Options) => page.submission(options),
        setAction: (submission: Submission, action: string) => void (submission.action = action),
        getResultCode: (event: Loose): Loose => event?.responseJSON?.rsMsg?.statusCode ?? "E",
        getStatusMessage: (event: Loose): Loose => event?.responseJSON?.rsMsg?.statusMsg ?? "",
      },
      data: {
        getParameter: (key?: string) => w2.parameter(page, key),
        getMessage: (id: string, ...values: Loose[]) => messageOf(id, ...values),
        setCommonCode: (uses: w2.CodeUse[], then?: Callback) => w2.loadCodes(page, CODES, uses, then),
        isModified: (collections: w2.Collection | w2.Collection[]) =>
          [collections].flat().some((one) => one.getModifiedIndex().length > 0),
        undoAll: (list: w2.DataList | string) => w2.discardChanges(page.find(list, w2.DataList)),
        undoGridView: (grid: GridControl | string) => {
          const { list } = page.find(grid, w2.GridControl);
          if (!list.getModifiedIndex().length) return;
          page.ask("confirm", messageOf(UNDO_QUESTION), (isYes) => isYes && w2.discardChanges(list));
        },
        insertRow: (grid: GridControl | string) => w2.insertBelowFocus(page.find(grid, w2.GridControl)),
        setChangeCheckedDc: (collections: w2.Collection | w2.Collection[]) =>
          [collections].flat().forEach((one) => page.guarded.add(one)),
        validateGroup: (group: Control, rules?: Json[]) => w2.validateGroup(group, rules),
        validateGridView: (grid: GridControl, rules?: Json[]) => w2.validateGrid(grid, rules),
        downloadGridViewExcel: (grid: GridControl) => w2.downloadGrid(grid),
      },
      win: {
        alert: (message: Loose, then?: Callback) => ask("alert", message, then),
        confirm: (message: Loose, then?: Callback) => ask("confirm", message, then),
        openPopup: (url: string, options?: Json, data?: Json) => w2.openPopup(page, url, options, data),
        // Later versions of the frame take the result first, and the callback from the opener's data.
        closePopup: (first?: Callback | Json, second?: Loose) =>
          first && typeof first === "object"
            ? w2.closePopup(page, second ?? w2.parameter(page, "callbackFn"), first)
            : w2.closePopup(page, first as Callback, second),
        getPopupId: (): Loose => w2.popupAround(page)?.popupId,
        getParent: (): Loose => w2.parentWindow(page),
        isPopup: () => page.placement.close !== undefined,
        moveUrl: (url: string, data?: Json) => host.navigate(url, data),
        openMenu: (_title: string, url: string, _menu?: string, data?: Json) => host.navigate(url, data),
        getFullPath: (path: string) => (host.contextPath ?? "") + path,
        isAdmin: () => host.user?.isAdmin ?? false,
        setEnterKeyEvent: (group: Control, handler: Callback) => w2.onEnterKey(group, page.handler(handler)),
      },
      util: {
        isEmpty: (value: Loose) => w2.isEmpty(value),
        isArray: (value: Loose): boolean => Array.isArray(value),
        getComponent: (id: string): Loose => page.members.get(id),
        getGridViewDataList: (grid: GridControl) => grid.list,
        setGridViewDelCheckBox: (grids: GridControl | GridControl[]) =>
          [grids].flat().forEach((grid) => w2.deleteByCheckBox(grid, "chk")),
      },
      num: {
        parseInt: (value: Loose): Loose => parseInt(value, 10) || 0,
        parseFloat: (value: Loose): Loose => parseFloat(value) || 0,
        round: (value: Loose, places?: number) => w2.rounded(Math.round, value, places),
        floor: (value: Loose, places?: number) => w2.rounded(Math.floor, value, places),
        ceil: (value: Loose, places?: number) => w2.rounded(Math.ceil, value, places),
        formatNumber: (value: Loose) => w2.formatNumber(value),
        formatByte: (value: Loose) => w2.formatBytes(value),
      },
      str: {
        lpad: (text: Loose, length: number, filler: string) => String(text).padStart(length, filler),
        rpad: (text: Loose, length: number, filler: string) => String(text).padEnd(length, filler),
        trim: (text: Loose) => String(text ?? "").trim(),
        replaceAll: (text: Loose, old: string, next: string) => String(text).split(old).join(next),
        serialize: (value: Loose) => (typeof value === "string" ? value : JSON.stringify(value)),
        formatPhone: (text: Loose) => w2.formatPhone(text),
        isEmail: (text: Loose) => w2.isEmail(text),
        getByteLength: (text: Loose) => w2.byteLength(text),
      },
      date: { formatDate: (text: Loose) => w2.formatDate(text) },
    },
  };
  return globals;
}
