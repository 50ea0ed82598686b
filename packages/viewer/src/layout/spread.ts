import { sum } from '../support.js';

export interface Wish {
  /** Where its middle should be. */
  at: number;
  size: number;
}

/** Positions as near to the wishes as their order and sizes allow, within a bound on both sides of zero. */
export function spread(wishes: readonly Wish[], bound: number): number[] {
  // Less the room that its predecessors take, each position need only be no smaller than the one before.
  const offsets = wishes.map(({ size }, at) => sum(wishes.slice(0, at), (other) => other.size) + size / 2);
  const runs: { mean: number; length: number }[] = [];
  for (const [index, { at }] of wishes.entries()) {
    let run = { mean: at - (offsets[index] as number), length: 1 };
    for (let last = runs.at(-1); last && last.mean > run.mean; last = runs.at(-1)) {
      const length = last.length + run.length;
      run = { mean: (last.mean * last.length + run.mean * run.length) / length, length };
      runs.pop();
    }
    runs.push(run);
  }
  const total = sum(wishes, ({ size }) => size);
  const reach = Math.max(bound, total / 2);
  return runs
    .flatMap(({ mean, length }) => Array<number>(length).fill(Math.min(Math.max(mean, -reach), reach - total)))
    .map((start, at) => start + (offsets[at] as number));
}

/** Evenly apart, around zero. */
export const centred = (at: number, length: number, gap: number): number => (at - (length - 1) / 2) * gap;
