import type { Memory, TeamStoreOptions } from '@cograph/core';
import { expect } from 'vitest';
import { git, makeFolder, makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { stateOf, TOTAL } from '../test/memory/team.js';

export const newOrigin = () => makeRepo({ 'a.ts': TOTAL });

export function cloneOf(origin: string, ...flags: string[]) {
  const root = makeFolder();
  git(root, 'clone', '-q', ...flags, `file://${origin}`, '.');
  return root;
}

export async function memberAt(root: string, url: string | undefined, options: TeamStoreOptions = {}) {
  const warnings: string[] = [];
  const project = await openAt(root, {
    teamStore: { url, ...options },
    onWarning: (text: string) => warnings.push(text),
  });
  return { root, project, memory: project.memory, warnings };
}

export type Member = Awaited<ReturnType<typeof memberAt>>;

/** A clone of one repository for each URL. */
export function teamOf<Urls extends (string | undefined)[]>(...urls: Urls) {
  const origin = newOrigin();
  return Promise.all(urls.map((url) => memberAt(cloneOf(origin), url))) as Promise<{ [At in keyof Urls]: Member }>;
}

export const notesOf = async ({ memory }: { memory: Memory }) =>
  (await memory.list()).memories.map(({ content }) => content).sort();

export async function share({ memory }: Member, content: string) {
  const note = await memory.add({ content });
  await memory.sync();
  return note;
}

/** Everyone syncs until nothing changes. They must end up equal. */
export async function converge(team: Member[]) {
  for (let [round, changed] = [0, 1]; changed > 0; round++) {
    expect(round).toBeLessThan(6);
    changed = 0;
    for (const { memory } of team) {
      const { received, sent, problems } = await memory.sync();
      expect(problems).toEqual([]);
      changed += received + sent;
    }
  }
  const [first, ...others] = await Promise.all(team.map(stateOf));
  for (const other of others) expect(other).toEqual(first);
}
