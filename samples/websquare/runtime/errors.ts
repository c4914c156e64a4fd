/** A script reached a `TODO(manual)`. */
export class ManualWork extends Error {
  constructor(readonly what: string) {
    super(`TODO(manual): ${what} is not converted yet.`);
  }
}
