// Reads one open index: it follows the updates of any process, and hands out snapshots.

import type { Config } from '../files/config.js';
import type { NamedKind } from '../model/edges.js';
import { getOrCreate } from '../support/collections.js';
import { transaction } from '../support/sqlite.js';
import { altersGraph, emptyDelta } from './delta.js';
import { DerivedValues, keptUnless } from './derived.js';
import { FILE_GRAPH } from './graph/file-graph.js';
import { graphIn } from './graph/load.js';
import type { Snapshot } from './snapshot.js';
import { addStoredChanges } from './store/changes.js';
import { chunkReader } from './store/chunks.js';
import { DamagedIndexError } from './store/codec.js';
import { factReader } from './store/facts.js';
import type { FileTable } from './store/files.js';
import { readFileTable } from './store/files.js';
import type { IndexFile } from './store/index-file.js';
import { mentionReader } from './store/mentions.js';
import { FileFlag } from './store/schema.js';
import { storedName, storedNames, symbolReader } from './store/symbols.js';

import { TEST_SETTING } from './suites.js';

export interface IndexReader {
  /** The list of files as it is now. An earlier result must not be used afterwards. */
  files(): FileTable;
  /** Runs `query` in one read transaction. */
  withSnapshot<T>(config: Config, query: (snapshot: Snapshot) => T): T;
}

/** An id is never given to another name, so only the nodes that have gone make this worth emptying. */
const NODE_NAMES = keptUnless(
  ({ removed }) => removed.size > 0,
  () => new Map<number, string>(),
);
const NAMED_NODES = keptUnless(altersGraph, () => new Map<NamedKind, Map<string, number>>());

export function createReader(root: string, { db, path: indexPath }: IndexFile): IndexReader {
  const storedGraph = graphIn(db);
  const readers = {
    symbols: symbolReader(db),
    facts: factReader(db),
    mentions: mentionReader(db),
    chunks: chunkReader(db),
  };
  let table: FileTable | undefined;
  /** What has changed since `last`. */
  let delta = emptyDelta();
  let values = new DerivedValues();
  let last: { snapshot: Snapshot; generation: number } | undefined;

  function files(): FileTable {
    table = transaction(db, 'read', () => readFileTable(db, table, delta));
    return table;
  }

  function snapshotOf({ state, byPath, byId }: FileTable, config: Config): Snapshot {
    // A name stays in the index after its last use goes.
    const usedNames = (kind: NamedKind): Map<string, number> =>
      new Map(storedNames(db, kind).filter(([, node]) => snapshot.graph().incoming.count(node) > 0));
    const snapshot: Snapshot = {
      ...readers,
      root,
      config,
      indexPath,
      version: `${state.epoch} ${state.generation}`,
      updatedAt: state.updatedAt,
      byPath,
      byId,
      file(id) {
        const file = byId.get(id);
        if (!file) throw new DamagedIndexError(`The index names a file (${id}) that it does not hold.`);
        return file;
      },
      isTest: ({ id, flags }) => (flags & FileFlag.test) !== 0 || snapshot.get(TEST_SETTING).declared.has(id),
      graph: () => snapshot.get(storedGraph).graph,
      fileGraph: () => snapshot.get(FILE_GRAPH),
      nameOf: (node) => (byId.has(node) ? '' : getOrCreate(snapshot.get(NODE_NAMES), node, () => storedName(db, node))),
      namedNodes: (kind) => getOrCreate(snapshot.get(NAMED_NODES), kind, () => usedNames(kind)),
      get: (derived) => values.get(derived, snapshot),
    };
    return snapshot;
  }

  function currentSnapshot(config: Config): Snapshot {
    const current = files();
    const { generation } = current.state;
    const setting = values.peek(TEST_SETTING);
    if (last && JSON.stringify(last.snapshot.config) === JSON.stringify(config)) {
      if (last.generation === generation) return last.snapshot;
      addStoredChanges(db, last.generation, delta);
      values.advance(delta);
    } else values = new DerivedValues();
    delta = emptyDelta();
    last = { snapshot: snapshotOf(current, config), generation };
    if (setting) {
      // An edit to a runner's config may make tests of other files.
      const [before, after] = [setting.declared, last.snapshot.get(TEST_SETTING).declared];
      const altered = [...before, ...after].filter((id) => before.has(id) !== after.has(id) && current.byId.has(id));
      if (altered.length > 0) values.advance({ ...emptyDelta(), reclassified: new Set(altered) });
    }
    return last.snapshot;
  }

  return { files, withSnapshot: (config, query) => transaction(db, 'read', () => query(currentSnapshot(config))) };
}
