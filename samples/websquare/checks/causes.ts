import { ManualWork } from "#runtime";
import type { Ir } from "./ir.ts";

/** What a script threw, with the mark that explains it and the handler that it came from. */
export function causeOf(error: unknown, { unsupported, unconverted }: Ir): string {
  if (!(error instanceof Error)) return String(error);
  const handler = /scwin\d*(\.[\w$]+)/.exec(error.stack?.slice(error.message.length) ?? "");
  const method = /\.([\w$]+) is not a function$/.exec(error.message)?.[1];
  const marked = error instanceof ManualWork ? error.what : method && `the method ${method}`;
  const mark = marked && unsupported.find((why) => why.startsWith(`${marked} `));
  const cause = mark ? `TODO(manual): ${mark}.` : error.message;
  // A component that is looked up by a computed id is undefined if it was not converted.
  const absent = error.message.includes("properties of undefined") ? [...new Set(Object.values(unconverted))] : [];
  const hint = absent.length ? ` The runtime lacks this screen's ${absent.slice(0, 3).join(", ")}.` : "";
  return cause + (handler ? ` (in scwin${handler[1]})` : "") + hint;
}
