import type { CallOptions } from '../../api/types/calls.js';
import type {
  MemoryAudit,
  MemoryCounts,
  MemoryItem,
  MemoryKind,
  MemoryList,
  MemoryListOptions,
  Place,
} from '../../api/types/notes.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Followed } from '../anchors/follow.js';
import type { History } from '../anchors/history.js';
import { overlapFinder } from '../anchors/overlap.js';
import type { Survey } from '../anchors/tracker.js';
import type { Tree } from '../anchors/tree.js';
import { pageOf } from '../knowledge/pages.js';
import { filterCondition, selectNames } from '../knowledge/queries/select.js';
import { loadEntities } from '../records/load.js';
import { kindOf } from '../records/naming.js';
import type { Reader } from '../records/records.js';
import type { Store } from '../records/store.js';
import type { Context } from './context.js';
import { loadItems, toItem, WORST_FIRST } from './items.js';

/** What to know first before an edit. */
const KIND_ORDER: readonly MemoryKind[] = ['bug', 'error', 'fix', 'decision', 'learning', 'entity', 'session'];

function namesOfKinds(reader: Reader, kinds: MemoryKind[] | undefined, tags?: string[]): string[] {
  const test = ({ type }: { type: string }): boolean =>
    kinds ? kinds.includes(kindOf(type)) : kindOf(type) !== 'checkpoint';
  return selectNames(reader, { test }, filterCondition(reader, { tags }));
}

/** Newest first. */
export async function listMemories(context: Context, options: MemoryListOptions = {}): Promise<MemoryList> {
  const names = context.store.read((reader) => namesOfKinds(reader, options.kinds, options.tags)).reverse();
  const { items, ...position } = pageOf(names, options);
  return { memories: await loadItems(context, items, options), ...position };
}

/**
 * The memories anchored at any of the places, wherever their code began: those of the first place first, and bugs
 * before decisions. A memory whose code is missing counts where it was last seen.
 */
export function memoriesIn(store: Pick<Store, 'read'>, survey: Survey, places: readonly Place[]): MemoryItem[] {
  const firstOverlap = overlapFinder(places, survey.prefix);
  const rankOf = ({ anchor, found }: Followed): number => firstOverlap(found ?? anchor.versions[0] ?? anchor.place);
  const ranks = new Map<string, number>();
  for (const [name, followed] of survey.byOwner) {
    const rank = Math.min(...followed.map(rankOf));
    if (rank < places.length) ranks.set(name, rank);
  }
  const items = store.read((reader) => loadEntities(reader, [...ranks.keys()])).map((entity) => toItem(entity, survey));
  return items
    .filter(({ kind }) => kind !== 'checkpoint')
    .sort(
      (a, b) =>
        (ranks.get(a.name) ?? 0) - (ranks.get(b.name) ?? 0) ||
        KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
        Date.parse(b.lastModified) - Date.parse(a.lastModified),
    );
}

export async function memoriesAt(
  { store, anchors }: Context,
  places: readonly Place[],
  call?: CallOptions,
): Promise<MemoryItem[]> {
  return places.length > 0 && anchors.hasWork() ? memoriesIn(store, await anchors.surveyAt(places, call), places) : [];
}

export function memoriesAtInSnapshot(
  { store, anchors }: Context,
  snapshot: Snapshot,
  history: History,
  places: readonly Place[],
): MemoryItem[] {
  return places.length > 0 && anchors.hasWork()
    ? memoriesIn(store, anchors.surveyAtIn(anchors.treeOf(snapshot, history), places), places)
    : [];
}

/** Lists what needs attention. It deletes nothing. */
export function auditMemories({ store, anchors }: Context, call?: CallOptions): Promise<MemoryAudit> {
  const learnings = store.read((reader) => namesOfKinds(reader, ['learning']));
  const audit = (tree: Tree | undefined): MemoryAudit => {
    const survey = anchors.surveyIn(tree);
    const names = [...new Set([...survey.byOwner.keys(), ...learnings])];
    const items = store.read((reader) => loadEntities(reader, names)).map((entity) => toItem(entity, survey));
    if (!tree) return { checked: 0, ...(items.length > 0 && { unchecked: items.length }), memories: [] };
    const memories = items.flatMap((item) => {
      if (item.status === 'current') return [];
      if (item.status !== 'unanchored') return [{ ...item, reason: item.anchors[0]?.reason ?? '' }];
      return tree.code.isAbout(item.content) ? [] : [{ ...item, reason: 'it matches no indexed code' }];
    });
    memories.sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
    return { checked: items.length, memories };
  };
  return anchors.inTree(learnings.length > 0 || anchors.hasWork(), audit, call);
}

export function countMemories({ db }: Reader): MemoryCounts {
  const counts = db.sql<MemoryCounts>(
    `SELECT (SELECT count(*) FROM catalog WHERE archived = 0) AS entities,
      (SELECT count(*) FROM records WHERE kind = 'relation' AND target IS NOT NULL) AS relations,
      (SELECT count(*) FROM catalog WHERE type_text = 'learning' AND archived = 0) AS learnings,
      (SELECT count(*) FROM catalog WHERE type_text = 'checkpoint' AND archived = 0) AS checkpoints,
      (SELECT count(*) FROM records WHERE kind = 'anchor' AND target IS NOT NULL) AS anchors,
      (SELECT count(*) FROM catalog WHERE archived = 1) AS archived`,
  );
  return counts.get() as MemoryCounts;
}
