/** A value that crosses into or out of a screen's script, which is untyped and relies on coercion. */
export type Loose = any;
export type Handler = (...values: Loose[]) => Loose;
export type Json = Record<string, Loose>;
/** A row or page number. Scripts pass numbers, numeric strings and null. */
export type Index = number | string | null;
