// What a linked repository has learned about its own code. Its memory is only read: it is not migrated, and where its
// anchors have moved to is not written down.

import { existsSync } from 'node:fs';
import type { MemoryItem, Place } from '../api/types/notes.js';
import type { Snapshot } from '../index/snapshot.js';
import { pushTo } from '../support/collections.js';
import { CographError } from '../support/errors.js';
import { codeIn } from './anchors/code.js';
import { type Followed, follow } from './anchors/follow.js';
import type { History } from './anchors/history.js';
import { ownersAt } from './anchors/placed.js';
import { allAnchors, anchorsOf } from './anchors/records.js';
import { Tree } from './anchors/tree.js';
import { statementsAt } from './documents/beside.js';
import { notesFirst } from './documents/items.js';
import { statementsIn } from './documents/statements.js';
import { memoriesIn } from './notes/listing.js';
import { inspect } from './records/connection.js';
import { locateProjectStore } from './records/location.js';
import type { Reader } from './records/records.js';
import { isTracked } from './records/tracking.js';

/** The databases that may hold a repository's notes. A copy of a team's store for that repository can be one more. */
const databasesOf = (root: string): string[] => [locateProjectStore(root).database].filter(existsSync);

function notesIn(reader: Reader, tree: Tree, places: readonly Place[]): MemoryItem[] {
  const { prefix } = tree;
  const anchors = isTracked(reader)
    ? [...ownersAt(reader, places, prefix)].flatMap((name) => anchorsOf(reader, name))
    : allAnchors(reader);
  const byOwner = new Map<string, Followed[]>();
  for (const anchor of anchors) pushTo(byOwner, anchor.owner, follow(tree, anchor));
  return memoriesIn({ read: (work) => work(reader) }, { prefix, byOwner }, places);
}

/** The notes and statements that the repository of `snapshot` has on these places. Trouble is only a warning. */
export function notesOfLinked(
  snapshot: Snapshot,
  places: readonly Place[],
  { history, warn }: { history: History; warn(message: string): void },
): MemoryItem[] {
  if (places.length === 0) return [];
  const { top = snapshot.root, prefix } = locateProjectStore(snapshot.root);
  const notes = databasesOf(snapshot.root).flatMap((database) => {
    try {
      const tree = new Tree(codeIn(snapshot, undefined), history, top, prefix);
      return inspect(database, (reader) => notesIn(reader, tree, places)) ?? [];
    } catch (error) {
      if (!(error instanceof CographError)) throw error;
      warn(`The memories of ${snapshot.root} are left out of this answer. ${error.message}`);
      return [];
    }
  });
  const statements = statementsAt(statementsIn(snapshot), places, { onlyNamed: true });
  return notesFirst([...new Map([...notes, ...statements].map((memory) => [memory.id, memory])).values()]);
}
