/** Dates as the engine passes them around: the digits of `yyyyMMdd`. */
import type { Loose } from "../types.ts";
import { formatDate } from "./formats.ts";

const DAY = 24 * 60 * 60 * 1000;

/** In the user's time zone. */
export function dateText(date: Date, pattern = "yyyyMMdd"): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  return formatDate(local, pattern).replace("SSS", local.slice(20, 23));
}

export function addDays(date: Loose, days: Loose): string {
  return formatDate(new Date(timeOf(date) + Number(days) * DAY).toISOString(), "yyyyMMdd");
}

export function daysBetween(from: Loose, to: Loose): number {
  return (timeOf(to) - timeOf(from)) / DAY;
}

function timeOf(date: Loose): number {
  return Date.parse(`${formatDate(date)}T00:00:00Z`);
}
