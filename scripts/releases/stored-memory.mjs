// The three forms in which users keep memory, and all that can be read from one. The release that wrote them and the
// test that opens them today both go through this file, so their readings can be compared.
import { cpSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TOP } from '../workspace.mjs';

const RELEASES = join(TOP, 'test-support', 'releases');

export const releaseFolder = (version) => join(RELEASES, version);

/** Oldest first. */
export const releasedVersions = () =>
  readdirSync(RELEASES)
    .filter((name) => /^\d+\.\d+\.\d+$/.test(name))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

/** Each takes a release's folder and a project that is open, unused, and at the top of a git repository. */
export const STORED_FORMS = {
  async database(release, { root }) {
    mkdirSync(join(root, '.git', 'cograph'), { recursive: true });
    cpSync(join(release, 'memory.sqlite'), join(root, '.git', 'cograph', 'memory.sqlite'));
  },
  async changes(release, { root, memory }) {
    cpSync(join(release, 'changes'), join(root, '.cograph-memory'), { recursive: true });
    const { problems } = await memory.sync();
    if (problems.length > 0) throw new Error(problems.join('\n'));
  },
  async export(release, { memory }) {
    const { errors } = await memory.importFile(join(release, 'export.json'));
    if (errors.length > 0) throw new Error(errors.join('\n'));
  },
};

/** An anchor's `reason` is left out: it is a sentence for people, which may be reworded. */
function withoutReasons({ anchors, ...item }) {
  return { ...item, anchors: anchors.map(({ reason: _reason, ...anchor }) => anchor) };
}

/** All that a memory holds, as lists of plain JSON. */
export async function readWhole(memory) {
  const { entities, relations } = await memory.graph.read();
  const savedSearches = await memory.savedSearches.list();
  const found = async ({ name }) => ({
    name,
    finds: (await memory.savedSearches.run(name)).entities.map((entity) => entity.name).sort(),
  });
  const reading = {
    memories: (await memory.list()).memories.map(withoutReasons),
    entities,
    relations,
    archived: await memory.maintenance.archived(),
    checkpoints: await memory.checkpoints.list(),
    aliases: await memory.tags.aliases(),
    savedSearches,
    searchResults: await Promise.all(savedSearches.map(found)),
    counts: [await memory.counts()],
  };
  return JSON.parse(JSON.stringify(reading));
}
