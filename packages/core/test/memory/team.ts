import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { commitAll, git, makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';

export const FOLDER = '.cograph-memory';
export const TOTAL =
  'export function cartTotal(items: number[]) { return items.reduce((sum, item) => sum + item, 0); }';

export async function clones(count: number) {
  const origin = makeRepo({ 'a.ts': TOTAL });
  const made = Array.from({ length: count }, async () => {
    const root = makeFolder();
    git(root, 'clone', '-q', origin, '.');
    const { memory } = await openAt(root);
    return { root, memory };
  });
  return Promise.all(made);
}

export type Clone = Awaited<ReturnType<typeof clones>>[number];

export async function publish({ root, memory }: Clone) {
  const report = await memory.sync();
  commitAll(root);
  return report;
}

/** Plain git: a conflict would throw. */
export async function pull(into: Clone, from: Clone) {
  git(into.root, 'pull', '-q', '--no-rebase', '--no-edit', from.root, 'main');
  return publish(into);
}

/** What a pull does to the folder, without the cost of git. */
export function copyChanges(into: Clone, from: Clone) {
  const source = join(from.root, FOLDER);
  if (existsSync(source)) cpSync(source, join(into.root, FOLDER), { recursive: true, force: false });
}

export function sharedText({ root }: Clone) {
  const folder = join(root, FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');
}

export async function stateOf({ memory }: Clone) {
  const { entities, relations } = await memory.graph.read();
  return [
    entities.map(({ origin: _origin, ...entity }) => entity),
    relations,
    await memory.maintenance.archived(),
    await memory.tags.aliases(),
  ];
}

/** Everyone syncs alone, then takes in everyone's files until nothing changes. They must end up equal. */
export async function converge(team: Clone[]) {
  let changed = 1;
  for (const { memory } of team) await memory.sync();
  for (let round = 0; changed > 0; round++) {
    expect(round).toBeLessThan(6);
    changed = 0;
    for (const into of team) for (const from of team) if (into !== from) copyChanges(into, from);
    for (const { memory } of team) {
      const { received, sent, problems } = await memory.sync();
      expect(problems).toEqual([]);
      changed += received + sent;
    }
  }
  const [first, ...others] = await Promise.all(team.map(stateOf));
  for (const other of others) expect(other).toEqual(first);
}

/** Each entity's observations, sorted. */
export async function textsOf({ memory }: Clone) {
  const { entities } = await memory.graph.read();
  return Object.fromEntries(
    entities.map(({ name, observations }) => [name, observations.map(({ text }) => text).sort()]),
  );
}

/** Takes over the date. Each call of the result lets a minute pass, on a machine that is wrong by so many years. */
export function wallClock(start = '2026-03-01') {
  let now = Date.parse(start);
  vi.useFakeTimers({ toFake: ['Date'], now });
  onTestFinished(() => void vi.useRealTimers());
  return (yearsAhead = 0) => {
    now += 60_000;
    vi.setSystemTime(now + yearsAhead * 365 * 86_400_000);
  };
}
