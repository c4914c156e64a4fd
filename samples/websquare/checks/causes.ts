import { ManualWork } from "#runtime";
import type { Ir } from "./ir.ts";

/** What a script threw, with the mark that explains it and the handler that it came from. */
export function causeOf(error: unknown, { unsupported }: Ir): string {
  if (!(error instanceof Error)) return String(error);
  const handler = /scwin\d*(\.[\w$]+)/.exec(error.stack?.slice(error.message.length) ?? "");
  const method = /\.([\w$]+) is not a function$/.exec(error.message)?.[1];
  const marked = error instanceof ManualWork ? error.what : method && `the method ${method}`;
  const mark = marked && unsupported.find((why) => why.startsWith(`${marked} `));
  return (mark ? `TODO(manual): ${mark}.` : error.message) + (handler ? ` (in scwin${handler[1]})` : "");
}
