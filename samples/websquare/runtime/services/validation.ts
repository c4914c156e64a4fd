import type { Control } from "../controls/control.ts";
import { GridControl } from "../controls/grid.ts";
import { ValueControl } from "../controls/value.ts";
import { ManualWork } from "../errors.ts";
import type { Json, Loose } from "../types.ts";

/** What a value must satisfy. A component's attributes and a script's options use the same names. */
export interface Rule {
  mandatory?: boolean;
  minLength?: number;
  maxLength?: number;
  minByteLength?: number;
  maxByteLength?: number;
  /** The inside of a character class, such as `0-9`. */
  allowChar?: string;
  ignoreChar?: string;
  isEmail?: boolean;
  isHangul?: boolean;
  /** Returns a message if the value is wrong. */
  valFunc?: (value: Loose) => Loose;
}

const OPTIONS =
  "id label mandatory minLength maxLength minByteLength maxByteLength allowChar ignoreChar isEmail isHangul valFunc".split(
    " ",
  );

export const isEmail = (value: Loose): boolean => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(value);
export const byteLength = (value: Loose): number => new TextEncoder().encode(String(value)).length;

export function isEmpty(value: Loose): boolean {
  if (value === undefined || value === null) return true;
  return typeof value === "object" ? Object.keys(value).length === 0 : String(value).trim() === "";
}

/** Without the characters that the rule keeps out. */
export function permitted(text: string, { allowChar, ignoreChar }: Rule): string {
  const allowed = allowChar ? text.replace(new RegExp(`[^${allowChar}]`, "g"), "") : text;
  return ignoreChar ? allowed.replace(new RegExp(`[${ignoreChar}]`, "g"), "") : allowed;
}

export function problemWith(value: Loose, rule: Rule): string | undefined {
  const text = String(value ?? "");
  if (!text.trim()) return rule.mandatory ? "필수 입력 항목입니다." : rule.valFunc?.(value);
  if (text.length < (rule.minLength ?? 0)) return `${rule.minLength}자 이상 입력하세요.`;
  if (text.length > (rule.maxLength ?? Infinity)) return `${rule.maxLength}자까지 입력할 수 있습니다.`;
  if (byteLength(text) < (rule.minByteLength ?? 0)) return `${rule.minByteLength}바이트 이상 입력하세요.`;
  if (byteLength(text) > (rule.maxByteLength ?? Infinity)) return `${rule.maxByteLength}바이트까지 입력할 수 있습니다.`;
  if (permitted(text, rule) !== text) return "입력할 수 없는 문자가 있습니다.";
  if (rule.isEmail && !isEmail(text)) return "이메일 주소 형식이 아닙니다.";
  if (rule.isHangul && !/^[가-힣\s]+$/.test(text)) return "한글만 입력할 수 있습니다.";
  return rule.valFunc?.(value);
}

/** Says what is wrong with the first bad input of a group, and focuses it. `rules` name a field or a control. */
export function validateGroup(group: Control, rules: Json[] = []): boolean {
  if (group instanceof GridControl) return validateGrid(group, rules);
  refuseUnknownOptions(rules);
  for (const input of group.descendants()) {
    if (!(input instanceof ValueControl) || input.getDisabled() || input.binding?.hasValue === false) continue;
    const rule = rules.find(({ id }) => id === input.id || id === input.binding?.key);
    const problem = problemWith(input.getValue(), { ...input.props, ...rule });
    if (!problem) continue;
    const name = rule?.label ?? input.binding?.field?.name ?? input.props.title ?? input.id;
    group.page.ask("alert", `${name}: ${problem}`, () => input.focus());
    return false;
  }
  return true;
}

/** As `validateGroup`, for the inserted and updated rows of a grid. */
export function validateGrid(grid: GridControl, rules: Json[] = []): boolean {
  refuseUnknownOptions(rules);
  const { list } = grid;
  for (const index of list.getModifiedIndex().filter((at) => "CU".includes(list.getRowStatus(at)))) {
    for (const { id, name } of list.fields) {
      const rule = rules.find((one) => one.id === id);
      const problem = problemWith(list.getCellData(index, id), { ...grid.column(id), ...rule });
      if (!problem) continue;
      grid.page.ask("alert", `${index + 1}행 ${rule?.label ?? name ?? id}: ${problem}`, () =>
        grid.setFocusedCell(index, id, true),
      );
      return false;
    }
  }
  return true;
}

/** A rule that is not applied would let bad data through. */
function refuseUnknownOptions(rules: Json[]): void {
  const unknown = rules.flatMap(Object.keys).find((option) => !OPTIONS.includes(option));
  if (unknown) throw new ManualWork(`the validation option ${unknown}`);
}
