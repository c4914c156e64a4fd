import { ChoiceControl } from "../controls/choice.ts";
import { GridControl } from "../controls/grid.ts";
import type { Page } from "../page.ts";
import type { Handler, Json } from "../types.ts";

/** How an application's server gives out the code lists behind select boxes. */
export interface CodeService {
  action: string;
  /** A code list's id is this and its code. */
  prefix: string;
  label: string;
  value: string;
  request(codes: string[]): Json;
}

/** `compID` lists controls and `grid:column` pairs, with commas between them. */
export interface CodeUse {
  code: string;
  compID?: string;
}

export const CODES_SUBMISSION = "(common codes)";

export function loadCodes(page: Page, service: CodeService, uses: CodeUse[], then?: Handler | string): void {
  const { action, prefix, label, value } = service;
  const codes = [...new Set(uses.map(({ code }) => code))];
  for (const code of codes) page.dataList(prefix + code, { fields: [{ id: value }, { id: label }] });
  for (const { code, compID = "" } of uses) {
    for (const user of compID.split(/[\s,]+/).filter(Boolean)) {
      const [id, column] = user.split(":");
      // Screens name components that they no longer have, and frames let that pass.
      if (!page.members.has(id)) console.warn(`The code ${code} is for ${id}, which the screen does not have.`);
      else if (column) page.find(id, GridControl).setColumnNodeSet(column, prefix + code, label, value);
      else page.find(id, ChoiceControl).setNodeSet(prefix + code, label, value);
    }
  }
  const target = JSON.stringify(codes.map((code) => prefix + code));
  page.submission({ id: CODES_SUBMISSION, action, target, submitDoneHandler: then }).execute(service.request(codes));
}
