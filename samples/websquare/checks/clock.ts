/**
 * Time and chance as a screen meets them on a tour, so that two tours of one screen see the same.
 * The bundler puts these exports in place of the globals with their names.
 */
const NOW = globalThis.Date.now();
const FIRST_SEED = 123456789;
const timers = new Map<number, () => void>();
let lastTimer = 0;
let seed = FIRST_SEED;

const frozenDate = new Proxy(globalThis.Date, {
  construct: (real, values) => Reflect.construct(real, values.length ? values : [NOW]),
  get: (real, name) => (name === "now" ? () => NOW : Reflect.get(real, name)),
});

function random(): number {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647;
}

/** A timer that repeats runs once. */
function startTimer(handler: (...values: unknown[]) => void, _delay?: number, ...values: unknown[]): number {
  timers.set(++lastTimer, () => handler(...values));
  return lastTimer;
}

function stopTimer(timer: number): void {
  timers.delete(timer);
}

/** The handlers of the timers that have been started, which count as run from now on. */
export function takeTimers(): (() => void)[] {
  const started = [...timers.values()];
  timers.clear();
  return started;
}

export function resetClock(): void {
  timers.clear();
  seed = FIRST_SEED;
}

export { frozenDate as Date, random as "Math.random" };
export { startTimer as setTimeout, startTimer as setInterval, stopTimer as clearTimeout, stopTimer as clearInterval };
export { startTimer as "window.setTimeout", stopTimer as "window.clearTimeout" };
