// Import cycles, as the strongly connected parts of a graph of files.
import type { ImportCycle, ImportStep } from '../../api/types/overview.js';
import { compareText, pushTo } from '../../support/collections.js';

type Steps = Map<string, ImportStep[]>;

/** Depth first without recursion, since a chain of imports can be longer than the stack. */
function finishingOrder(outgoing: Steps): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  for (const start of outgoing.keys()) {
    const trail = seen.has(start) ? [] : [{ file: start, next: 0 }];
    seen.add(start);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const step = outgoing.get(top.file)?.[top.next++];
      if (!step) {
        finished.push(top.file);
        trail.pop();
      } else if (!seen.has(step.to)) {
        seen.add(step.to);
        trail.push({ file: step.to, next: 0 });
      }
    }
  }
  return finished;
}

function shortestLoop(start: string, members: ReadonlySet<string>, outgoing: Steps): ImportStep[] {
  const arrivals = new Map<string, ImportStep>();
  const queue = [start];
  for (const file of queue) {
    for (const step of outgoing.get(file) ?? []) {
      if (!members.has(step.to) || arrivals.has(step.to)) continue;
      arrivals.set(step.to, step);
      queue.push(step.to);
    }
  }
  const loop: ImportStep[] = [];
  for (let step = arrivals.get(start); step; step = step.from === start ? undefined : arrivals.get(step.from))
    loop.push(step);
  return loop.reverse();
}

/** Kosaraju's algorithm. The largest cycle comes first. */
export function findCycles(steps: readonly ImportStep[]): ImportCycle[] {
  const [outgoing, incoming]: [Steps, Steps] = [new Map(), new Map()];
  for (const step of steps) {
    pushTo(outgoing, step.from, step);
    pushTo(incoming, step.to, step);
  }
  const placed = new Set<string>();
  const cycles: ImportCycle[] = [];
  for (const start of finishingOrder(outgoing).reverse()) {
    if (placed.has(start)) continue;
    const members = new Set([start]);
    for (const file of members) {
      placed.add(file);
      for (const { from } of incoming.get(file) ?? []) if (!placed.has(from)) members.add(from);
    }
    const files = [...members].sort();
    if (files.length > 1) cycles.push({ files, loop: shortestLoop(files[0] as string, members, outgoing) });
  }
  return cycles.sort((a, b) => b.files.length - a.files.length || compareText(a.files.join(), b.files.join()));
}
