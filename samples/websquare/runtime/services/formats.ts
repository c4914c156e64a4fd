/** Values as people read them. */
import type { Handler, Loose } from "../types.ts";

export interface Format {
  dataType?: string;
  /** `#,###.00` for a number, `yyyy-MM-dd` for a date, and `###-####` for other text. */
  displayFormat?: string;
  displayFormatter?: Handler;
}

export function formatted(value: Loose, { dataType, displayFormat, displayFormatter }: Format): string {
  const text = String(value ?? "");
  if (displayFormatter) return String(displayFormatter(value));
  if (!displayFormat || !text) return text;
  if (/yy|MM|dd/.test(displayFormat)) return formatDate(text, displayFormat);
  const isNumber =
    ["number", "float", "bigDecimal"].includes(dataType ?? "") || /#,#|^[^#]*#[^#]*$/.test(displayFormat);
  if (isNumber) return formatNumber(text, displayFormat);
  return displayFormat.includes("#") ? masked(text, displayFormat) : text + displayFormat;
}

export function formatNumber(value: Loose, pattern = "#,###.##########"): string {
  const number = Number(String(value).replaceAll(",", ""));
  if (value === "" || Number.isNaN(number)) return String(value);
  const [, bare, rounding] = /^(.*?)(?:\[(floor|ceil|round)\])?$/.exec(pattern)!;
  const digits = /[#0][#0,]*(?:\.([#0]+))?/.exec(bare);
  if (!digits) return number + bare;
  const decimals = digits[1] ?? "";
  const text = number.toLocaleString("en-US", {
    useGrouping: digits[0].includes(","),
    minimumFractionDigits: decimals.lastIndexOf("0") + 1,
    maximumFractionDigits: decimals.length,
    roundingMode: rounding === "floor" || rounding === "ceil" ? rounding : "halfExpand",
  });
  return bare.replace(digits[0], text);
}

/** `value` has the digits of `yyyyMMddHHmmss`, or the first of them. */
export function formatDate(value: Loose, pattern = "yyyy-MM-dd"): string {
  const digits = String(value).replace(/\D/g, "");
  if (digits.length < 6) return String(value);
  const places: Record<string, number> = { yyyy: 0, yy: 2, MM: 4, dd: 6, HH: 8, mm: 10, ss: 12 };
  return pattern.replace(/yyyy|yy|MM|dd|HH|mm|ss/g, (part) => digits.slice(places[part], places[part] + part.length));
}

export function formatPhone(value: Loose): string {
  return String(value).replace(/^(02|\d{3})(\d{3,4})(\d{4})$/, "$1-$2-$3");
}

export function formatBytes(value: Loose): string {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(Number(value), 1)) / 10), units.length - 1);
  return `${formatNumber(Number(value) / 1024 ** power, "#,###.#")} ${units[power]}`;
}

/** Rounds at `places` decimals, by `Math.round`, `Math.floor` or `Math.ceil`. */
export function rounded(round: (value: number) => number, value: Loose, places = 0): number {
  return round(Number((Number(value) * 10 ** places).toPrecision(15))) / 10 ** places;
}

function masked(text: string, pattern: string): string {
  const characters = [...text];
  const shown = [...pattern].map((mark) => (!characters.length ? "" : mark === "#" ? characters.shift() : mark));
  return [...shown, ...characters].join("");
}
