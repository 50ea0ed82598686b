// Reads one open index: it follows the updates of any process, and hands out snapshots.

import type { Config } from '../files/config.js';
import { transaction } from '../support/sqlite.js';
import { emptyDelta } from './delta.js';
import { DerivedValues } from './derived.js';
import { FILE_GRAPH } from './graph/file-graph.js';
import { graphIn } from './graph/load.js';
import { nodeNames } from './named-nodes.js';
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
import { symbolReader } from './store/symbols.js';

import { TEST_SETTING } from './suites.js';

export interface IndexReader {
  /** The list of files as it is now. An earlier result must not be used afterwards. */
  files(): FileTable;
  /** Runs `query` in one read transaction. */
  withSnapshot<T>(config: Config, query: (snapshot: Snapshot) => T): T;
}

export function createReader(root: string, { db, path: indexPath }: IndexFile): IndexReader {
  const storedGraph = graphIn(db);
  const names = nodeNames(db);
  const symbols = symbolReader(db);
  const readers = {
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

  function snapshotOf({ state, byPath, byId, paths }: FileTable, config: Config): Snapshot {
    const snapshot: Snapshot = {
      ...readers,
      symbols: { ...symbols, kindOf: (node) => names.kindOfSymbol(snapshot, node) },
      root,
      config,
      indexPath,
      version: `${state.epoch} ${state.generation}`,
      updatedAt: state.updatedAt,
      byPath,
      byId,
      paths,
      file(id) {
        const file = byId.get(id);
        if (!file) throw new DamagedIndexError(`The index names a file (${id}) that it does not hold.`);
        return file;
      },
      isTest: ({ id, flags }) => (flags & FileFlag.test) !== 0 || snapshot.get(TEST_SETTING).declared.has(id),
      graph: () => snapshot.get(storedGraph).graph,
      fileGraph: () => snapshot.get(FILE_GRAPH),
      nameOf: (node) => names.of(snapshot, node)?.[1] ?? '',
      namedKindOf(node) {
        const name = snapshot.graph().fileOf(node) ? undefined : names.of(snapshot, node);
        return name && !name[3] ? name[2] : undefined;
      },
      namedNodes: (kind) => names.used(snapshot, kind),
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
      const altered = (before === after ? [] : [...before, ...after]).filter(
        (id) => before.has(id) !== after.has(id) && current.byId.has(id),
      );
      if (altered.length > 0) values.advance({ ...emptyDelta(), reclassified: new Set(altered) });
    }
    return last.snapshot;
  }

  return { files, withSnapshot: (config, query) => transaction(db, 'read', () => query(currentSnapshot(config))) };
}
