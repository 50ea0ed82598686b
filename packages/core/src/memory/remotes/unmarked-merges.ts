// cograph 0.1.0 merges without a redirect: it copies an entity's records, and deletes the entity. Its traces tell such
// a merge from a deletion. In the same transaction the survivor was marked as touched, and given the observations.
import { pushTo } from '../../support/collections.js';
import { redirectedId } from '../knowledge/carry.js';
import {
  DUPLICATE,
  isDeletion,
  isMergeTombstone,
  latestFirst,
  MOVED,
  PAST_DELETION,
  putRedirect,
  redirectKey,
} from '../knowledge/redirects.js';
import { clockAt } from '../records/clock.js';
import {
  findRecord,
  IN_ORDER,
  idText,
  namesIn,
  type Reader,
  recordsAimedAt,
  SELECT,
  type StoredRecord,
} from '../records/records.js';
import type { Writer } from '../records/writer.js';
import { type Changes, requireOwners } from './changes.js';

/** How long after the start of its transaction a merge may have made a copy, as a clock. */
const MERGE_DURATION = 10_000_000;

interface Traces {
  /** The tombstone of each deleted entity. */
  deleted: Map<string, StoredRecord>;
  /** The records that went in the same transaction as each of them. */
  wentWith: Map<string, StoredRecord[]>;
  observationsByKey: Map<string, StoredRecord[]>;
  touchedByTransaction: Map<string, StoredRecord[]>;
  /** The names found to have been merged away, whose copies have moved on in turn. */
  merged: Set<string>;
}

const transactionOf = ({ origin, at }: StoredRecord): string => `${origin} ${at}`;

const DELETED = `records AS head WHERE kind = 'entity' AND value IS NULL AND NOT personal
  AND origin NOT IN ('${MOVED}', '${DUPLICATE}')`;

const STRANDED = `SELECT 1 FROM ${DELETED} AND (
  EXISTS (SELECT 1 FROM records WHERE owner = head.owner AND value IS NOT NULL AND kind NOT IN ('alias', 'search', 'search-use'))
  OR EXISTS (SELECT 1 FROM records WHERE kind IN ('relation', 'parent') AND target = head.owner)) LIMIT 1`;

const POSSIBLE_TRACES = `${SELECT} WHERE value IS NULL
  OR (kind = 'touched' AND at IN (SELECT at FROM ${DELETED}))
  OR (kind = 'observation' AND key IN (SELECT key FROM records WHERE kind = 'observation' AND value IS NULL))
  ${IN_ORDER}, kind`;

/** Undefined when no live record names a deleted entity, so that there is nothing to rescue. */
function readTraces({ db }: Reader): Traces | undefined {
  if (!db.sql(STRANDED).get()) return undefined;
  const records = db.sql<StoredRecord>(POSSIBLE_TRACES).all();
  const heads = records.filter((record) => record.kind === 'entity' && isDeletion(record) && !record.personal);
  const deleted = new Map(heads.map((head) => [head.owner, head]));
  const traces: Traces = {
    deleted,
    wentWith: new Map(),
    observationsByKey: new Map(),
    touchedByTransaction: new Map(),
    merged: new Set(),
  };
  for (const record of records.filter(({ personal }) => !personal)) {
    if (record.kind === 'observation') pushTo(traces.observationsByKey, record.key, record);
    if (record.kind === 'touched' && record.value) pushTo(traces.touchedByTransaction, transactionOf(record), record);
    for (const name of record.value === null && record.kind !== 'entity' ? namesIn(record) : []) {
      const head = deleted.get(name);
      if (head && transactionOf(head) === transactionOf(record)) pushTo(traces.wentWith, name, record);
    }
  }
  return traces;
}

/** The copies that may have been made of these observations when their entity went. */
function copiesOf(head: StoredRecord, observations: StoredRecord[], traces: Traces, changes: Changes): StoredRecord[] {
  const start = clockAt(head.at);
  return observations.flatMap((tombstone) => {
    const original = changes.lastLive.get(idText(tombstone));
    const isCopy = (record: StoredRecord): boolean => {
      const wasMadeThen = record.clock < start + MERGE_DURATION;
      if (record.value === null) return wasMadeThen && (traces.merged.has(record.owner) || isMergeTombstone(record));
      // A copy keeps the author and the date, even through further merges.
      return original ? transactionOf(record) === transactionOf(original) : wasMadeThen && record.at < head.at;
    };
    return (traces.observationsByKey.get(tombstone.key) ?? []).filter((one) => one.clock >= start && isCopy(one));
  });
}

function survivorOf(writer: Writer, head: StoredRecord, traces: Traces, changes: Changes): string | undefined {
  const observations = (traces.wentWith.get(head.owner) ?? []).filter(({ kind }) => kind === 'observation');
  const onlyHolderAmong = (signs: StoredRecord[]): string | undefined => {
    const holders = [...new Set(signs.map(({ owner }) => owner))].filter(
      (name) => name !== head.owner && observations.every(({ key }) => findRecord(writer, 'observation', name, key)),
    );
    return holders.length === 1 ? holders[0] : undefined;
  };
  // Deleting an entity touches its children as well.
  const isDetachedChild = ({ owner }: StoredRecord): boolean =>
    observations.length === 0 && findRecord(writer, 'parent', owner)?.at === head.at;
  const touched = (traces.touchedByTransaction.get(transactionOf(head)) ?? []).filter((one) => !isDetachedChild(one));
  const survivor = onlyHolderAmong(touched);
  if (survivor !== undefined) return survivor;
  // A marked merge of the same entity explains any copies. It stands, unless its survivor was deleted too.
  const marked = recordsAimedAt(writer, 'lookup', redirectKey(head.owner)).sort(latestFirst)[0];
  if (!marked || clockAt(marked.at) + MERGE_DURATION < head.clock)
    return onlyHolderAmong(copiesOf(head, observations, traces, changes));
  return traces.deleted.has(marked.owner) ? undefined : marked.owner;
}

/** A record that both entities had was not copied. If the survivor's own has gone too, only a change file holds it. */
function recoverUncopied(writer: Writer, name: string, survivor: string, traces: Traces, changes: Changes): void {
  const lost = new Set(traces.wentWith.get(survivor)?.map(idText));
  for (const tombstone of traces.wentWith.get(name) ?? []) {
    const twinId = idText(redirectedId(tombstone, new Map([[name, survivor]])));
    const last = changes.lastLive.get(idText(tombstone));
    if (last && lost.has(twinId)) writer.store({ ...last, clock: tombstone.clock + 1 });
  }
}

/** Gives each such merge its redirect, once something is found stranded under a deleted name. */
export function markUnmarkedMerges(writer: Writer, changes: Changes): void {
  const traces = readTraces(writer);
  if (!traces) return;
  requireOwners(
    changes,
    [...traces.wentWith.values()].flat().map(({ owner }) => owner),
  );
  // Latest first, so that a chain is followed from its end.
  for (const head of [...traces.deleted.values()].sort((a, b) => clockAt(b.at) - clockAt(a.at))) {
    const survivor = survivorOf(writer, head, traces, changes);
    if (survivor === undefined) continue;
    putRedirect(writer, head, survivor, { ...head, clock: head.clock + PAST_DELETION });
    recoverUncopied(writer, head.owner, survivor, traces, changes);
    traces.merged.add(head.owner);
  }
}
