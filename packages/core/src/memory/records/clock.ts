// A clock is wall time in microseconds, raised where needed so that a record's new version outranks its old one. Any
// machine's wall time may be wrong. So a clock from the future orders the versions of its own record, and nothing else
// follows it.

/** New records are this far apart, which leaves room to amend one without changing their order. */
export const CLOCK_STEP = 10;

export const clockAt = (time: string): number => Date.parse(time) * 1000;

/** The same at any date, so that every store accepts the same records. It leaves room to count on exactly. */
export const LAST_CLOCK = clockAt('2200-01-01');
const LAST_WALL_CLOCK = clockAt('2190-01-01');

/** There was no cograph before this, so a machine that shows an earlier date is certainly behind. */
const FIRST_WALL_CLOCK = clockAt('2025-01-01');

const DAY = 86_400_000_000;
export const YEAR = 365 * DAY;

export const wallClock = (): number => Math.min(Date.now() * 1000, LAST_WALL_CLOCK);

/** The last clock that is no further ahead of this machine's than `margin`. One that is certainly behind cannot tell. */
export function lastTimelyClock(margin: number = DAY): number {
  const wall = wallClock();
  return wall >= FIRST_WALL_CLOCK ? wall + margin : Number.MAX_SAFE_INTEGER;
}

export const isAhead = (clock: number, margin: number = DAY): boolean => clock > lastTimelyClock(margin);

/** Whether a version was stamped so far ahead that no drift explains it. */
export const isFromFuture = ({ clock }: { clock: number }): boolean => isAhead(clock, YEAR);

/** A span of clocks that is wide enough to hold any wall time in milliseconds. */
const SPAN = 1e13;

/**
 * The clock for a version that replaces one with this clock. Far in the future, one more step would give any two
 * clones' edits the same clock. The wall time goes into the low digits instead, so that the later edit still wins.
 */
export function clockAfter(clock: number): number {
  if (!isFromFuture({ clock })) return clock + CLOCK_STEP;
  const inSameSpan = clock - (clock % SPAN) + wallClock() / 1000;
  const isClose = inSameSpan > clock - DAY / 1000;
  return isClose ? Math.max(inSameSpan, clock + CLOCK_STEP) : inSameSpan + SPAN;
}
