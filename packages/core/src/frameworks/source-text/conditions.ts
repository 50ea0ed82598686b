// The conditions under which code is compiled: Go's build constraints and Rust's `cfg`.

export type Condition = string | { not: Condition } | { all: Condition[] } | { any: Condition[] };

/** Each one doubles the work. */
const MAX_OPEN_FLAGS = 12;

function flagsIn(condition: Condition): string[] {
  if (typeof condition === 'string') return [condition];
  return 'not' in condition
    ? flagsIn(condition.not)
    : ('all' in condition ? condition.all : condition.any).flatMap(flagsIn);
}

function holds(condition: Condition, isOn: (flag: string) => boolean): boolean {
  if (typeof condition === 'string') return isOn(condition);
  if ('not' in condition) return !holds(condition.not, isOn);
  const partHolds = (part: Condition): boolean => holds(part, isOn);
  return 'all' in condition ? condition.all.every(partHolds) : condition.any.some(partHolds);
}

/**
 * The fewest flags to turn on for a condition to hold, in order, or undefined if none do. `fixed` gives the state of
 * those that are not ours to choose.
 */
export function flagsToMeet(condition: Condition, fixed: (flag: string) => boolean | undefined): string[] | undefined {
  const open = [...new Set(flagsIn(condition))].filter((flag) => fixed(flag) === undefined).sort();
  const meets = (chosen: string[]): boolean => holds(condition, (flag) => fixed(flag) ?? chosen.includes(flag));
  if (open.length > MAX_OPEN_FLAGS) return [[], ...open.map((flag) => [flag])].find(meets) ?? open;
  const choices = Array.from({ length: 2 ** open.length }, (_, bits) => open.filter((_, at) => bits & (1 << at)));
  return choices.sort((a, b) => a.length - b.length).find(meets);
}
