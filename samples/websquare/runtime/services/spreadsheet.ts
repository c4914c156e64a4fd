import { strToU8, zipSync } from "fflate";
import type { GridControl } from "../controls/grid.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** Save what a grid shows as an .xlsx file. Every cell is text, so none can become a formula. */
export function downloadGrid(grid: GridControl): void {
  const shown = grid.columns.flatMap(({ hidden }, at) => (hidden ? [] : at));
  const names = shown.map((at) => grid.list.getColumnName(grid.getColumnID(at)) ?? grid.getColumnID(at));
  const rows = grid.list.rows.map((_, index) => shown.map((at) => grid.getCellDisplayData(index, at)));
  grid.page.host.download(`${grid.id || "grid"}.xlsx`, workbook([names, ...rows]));
}

function workbook(rows: string[][]): Uint8Array {
  const cell = (text = "") => `<c t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
  const data = rows.map((row) => `<row>${row.map((text) => cell(text)).join("")}</row>`).join("");
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Override PartName="/xl/workbook.xml" ContentType="${MEDIA}.sheet.main+xml"/>
      <Override PartName="/xl/sheet.xml" ContentType="${MEDIA}.worksheet+xml"/></Types>`,
    "_rels/.rels": relationship("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relationship("worksheet", "sheet.xml"),
    "xl/workbook.xml": `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main"
      xmlns:r="${SCHEMAS}/officeDocument/2006/relationships">
      <sheets><sheet name="Sheet1" sheetId="1" r:id="part"/></sheets></workbook>`,
    "xl/sheet.xml": `<worksheet xmlns="${SCHEMAS}/spreadsheetml/2006/main"><sheetData>${data}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

function relationship(kind: string, target: string): string {
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">
    <Relationship Id="part" Type="${SCHEMAS}/officeDocument/2006/relationships/${kind}" Target="${target}"/>
    </Relationships>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
