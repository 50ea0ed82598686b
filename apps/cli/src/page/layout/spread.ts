/** Positions as near to the wanted ones (in rising order) as a gap between neighbours and a bound on both sides allow. */
export function spread(wanted: readonly number[], gap: number, bound: number): number[] {
  const runs: { start: number; length: number }[] = [];
  for (const position of wanted) {
    let run = { start: position, length: 1 };
    for (let last = runs.at(-1); last && last.start + last.length * gap > run.start; last = runs.at(-1)) {
      const length = last.length + run.length;
      run = { start: (last.start * last.length + (run.start - last.length * gap) * run.length) / length, length };
      runs.pop();
    }
    runs.push(run);
  }
  const reach = Math.max(bound, ((wanted.length - 1) * gap) / 2);
  return runs
    .flatMap(({ start, length }) => Array.from({ length }, (_, at) => start + at * gap))
    .map((position, at) => Math.min(Math.max(position, at * gap - reach), reach - (wanted.length - 1 - at) * gap));
}

/** Evenly apart, around zero. */
export const centred = (at: number, length: number, gap: number): number => (at - (length - 1) / 2) * gap;
