// Three clones edit at random. They must end up equal, and hold everything that was acknowledged and not deleted.
// SYNC_SEEDS=200 tries more histories.
import type { Memory } from '@cograph/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { clones, converge, copyChanges, wallClock } from './team.js';

/** What was acknowledged: the text of each observation, and the type of each relation. Each is used once. */
class Ledger {
  /** The names that each was written under, and the observations that those entities had then. */
  written = new Map<string, Set<string>>();
  deleted = new Set<string>();
  /** The same about deleted entities: what is added to an entity while somebody deletes it goes with it. */
  doomed = new Set<string>();

  async add(memory: Memory, word: string, names: string[]) {
    this.written.set(word, new Set([...names, ...(await textsIn(memory, names))]));
  }

  get owed() {
    const isDoomed = (word: string) => [...this.written.get(word)].some((sign) => this.doomed.has(sign));
    return [...this.written.keys()].filter((word) => !this.deleted.has(word) && !isDoomed(word));
  }
}

const everything = async (memory: Memory) => JSON.parse(await memory.export('json'));

async function textsIn(memory: Memory, names: string[]) {
  const { entities } = await everything(memory);
  return entities.flatMap(({ name, observations }) => (names.includes(name) ? observations : []));
}

type Edit = (memory: Memory, ledger: Ledger, names: string[], word: string) => Promise<unknown>;

const observe =
  (count: number): Edit =>
  async (memory, ledger, names, word) => {
    const chosen = names.slice(0, count);
    for (const name of chosen) await memory.graph.upsertEntity({ name, observations: [word] });
    await ledger.add(memory, word, chosen);
  };

const relate =
  (count: number): Edit =>
  async (memory, ledger, [from, ...others], relationType) => {
    const ends = others.slice(0, count);
    await memory.graph.createRelations(
      ends.map((to) => ({ from, to, relationType })),
      { createEnds: true },
    );
    await ledger.add(memory, relationType, [from, ...ends]);
  };

const merge: Edit = ({ maintenance }, _ledger, [a, b]) => maintenance.merge([a, b]);

const EDITS: Edit[] = [
  observe(1),
  observe(1),
  observe(2),
  relate(1),
  relate(2),
  merge,
  merge,
  merge,
  ({ maintenance }, _ledger, names) => maintenance.merge(names),
  ({ maintenance }, _ledger, [a, b, target]) => maintenance.merge([a, b], target),
  ({ graph }, _ledger, [name, tag], word) => graph.upsertEntity({ name, description: `on ${word}`, tags: [tag] }),
  ({ tags }, _ledger, [a, b]) => tags.remove(a, [b]),
  ({ tags }, _ledger, [alias, canonical]) => tags.addAlias({ alias, canonical }),
  ({ hierarchy }, _ledger, [a, b]) => hierarchy.setParent(a, b),
  ({ maintenance }, _ledger, [tag]) => maintenance.archive({ tags: [tag] }),
  ({ maintenance }, _ledger, [a]) => maintenance.unarchive([a]),
  ({ add }, _ledger, [a]) => add({ content: `note ${a}` }),
  async (memory, ledger, [entityName]) => {
    const [text] = await textsIn(memory, [entityName]);
    if (text && (await memory.graph.deleteObservations([{ entityName, observations: [text] }])))
      ledger.deleted.add(text);
  },
  async ({ graph }, ledger, [a]) => {
    const [relation] = (await graph.open([a])).relations;
    if (relation && (await graph.deleteRelations([relation]))) ledger.deleted.add(relation.relationType);
  },
];

const deleteEntity: Edit = async (memory, ledger, [name]) => {
  const texts = await textsIn(memory, [name]);
  const { relations } = await everything(memory);
  if (await memory.graph.deleteEntities([name])) ledger.doomed.add(name);
  for (const text of texts) for (const set of [ledger.deleted, ledger.doomed]) set.add(text);
  for (const { from, to, relationType } of relations)
    if (from === name || to === name) ledger.deleted.add(relationType);
};

/** A restore gives up what was written since the backup and never shared, so this one shares first. */
const restore: Edit = async (memory, _ledger, [a]) => {
  await memory.sync();
  const backups = await memory.backups();
  await memory.restore(backups[a.charCodeAt(0) % backups.length]?.path ?? 'latest');
  await memory.sync();
};

const HISTORIES = {
  merges: { edits: EDITS, years: [0] },
  deletions: { edits: [...EDITS, deleteEntity], years: [0] },
  restores: { edits: [...EDITS, restore], years: [0] },
  'wrong clocks': { edits: EDITS, years: [0, 0, 0, 0, 0, 0, 0, 0, 11, 3, -11] },
};

const SEEDS = Array.from({ length: Number(process.env.SYNC_SEEDS ?? 1) }, (_, index) => index + 1);
const PULLS = 3;

test.each(Object.keys(HISTORIES).flatMap((kind) => SEEDS.map((seed) => [kind, seed])))(
  'three clones converge and lose nothing, with %s (seed %i)',
  async (kind, seed) => {
    const { edits, years } = HISTORIES[kind];
    const [team, ledger, tick] = [await clones(3), new Ledger(), wallClock()];
    const NAMES = ['A', 'B', 'C', 'D', 'E'];
    await team[0].memory.graph.createEntities(NAMES.map((name) => ({ name, observations: [`first ${name}`] })));
    for (const name of NAMES) await ledger.add(team[0].memory, `first ${name}`, [name]);
    await converge(team);

    const names = fc.shuffledSubarray(NAMES, { minLength: 3, maxLength: 3 });
    const step = fc.noBias(fc.tuple(fc.nat(2), fc.nat(edits.length + PULLS - 1), names, fc.constantFrom(...years)));
    for (const [index, [who, what, chosen, ahead]] of fc.sample(step, { seed: seedOf(seed), numRuns: 80 }).entries()) {
      const [clone, other] = [team[who], team[(who + 1 + (index % 2)) % 3]];
      tick(ahead);
      if (what < edits.length) {
        await edits[what](clone.memory, ledger, chosen, `word ${index}`).catch((error) =>
          expect(error.code, error.stack).toMatch(/NOT_FOUND|CONFLICT/),
        );
      } else {
        await other.memory.sync();
        copyChanges(clone, other);
        await clone.memory.sync();
      }
    }
    tick();
    await converge(team);

    const { entities, relations } = await everything(team[0].memory);
    const exists = (end: string) => entities.some(({ name }) => name === end);
    const held = [
      ...entities.flatMap(({ observations }) => observations),
      ...relations.flatMap(({ from, to, relationType }) => (exists(from) && exists(to) ? [relationType] : [])),
    ];
    expect(ledger.written.size).toBeGreaterThan(NAMES.length);
    expect(ledger.owed.filter((word) => !held.includes(word))).toEqual([]);
    expect(entities.filter(({ entityType }) => !entityType)).toEqual([]);
  },
);
