import { CLOCK_STEP, clockAfter, isAhead, wallClock } from './clock.js';
import {
  currentValue,
  findRecord,
  isEntityPart,
  isLater,
  type Reader,
  type RecordId,
  type RecordKind,
  readSetting,
  type Stamp,
  type StoredRecord,
  targetOf,
  writeSetting,
} from './records.js';
import type { Vocabulary } from './vocabulary.js';

const UNLISTED_PARTS: ReadonlySet<RecordKind> = new Set(['lookup', 'anchor', 'sighting']);

const DATED_REMOVALS: ReadonlySet<RecordKind> = new Set(['observation', 'tag', 'parent']);

export interface PutOptions {
  at?: string;
  personal?: boolean;
  /** Leave a record that exists as it is. */
  ifAbsent?: boolean;
  /** Who wrote the value, when it is only being moved. */
  origin?: string;
}

/** The changes of one transaction. */
export class Writer implements Reader {
  readonly db: Reader['db'];
  readonly origin: string;
  readonly vocabulary: Vocabulary;
  readonly now = new Date().toISOString();
  /** Entities whose row in the catalog is out of date. */
  readonly stale = new Set<string>();
  /** Entities whose text was written here, and may name code. */
  readonly reworded = new Set<string>();
  /** During an import of our own export: the stamp that a record had there. */
  earlierStamp?: (id: RecordId) => Stamp | undefined;
  changes = 0;
  private clock: number;
  /** An entity's parts mostly follow it at once, which spares looking it up for each. */
  private lastHead?: StoredRecord;

  constructor({ db, origin, vocabulary }: Reader) {
    this.db = db;
    this.origin = origin;
    this.vocabulary = vocabulary;
    const stored = Number(readSetting(db, 'clock'));
    this.clock = isAhead(stored) ? wallClock() : stored;
  }

  /** Sets a record's value, and says whether that changed anything. */
  put(kind: RecordKind, owner: string, key: string, data: unknown, options: PutOptions = {}): boolean {
    const value = JSON.stringify(data);
    const known = findRecord(this, kind, owner, key);
    if (known?.value === value || (known?.value && options.ifAbsent)) return false;
    const earlier = known === undefined ? this.earlierStamp?.({ kind, owner, key }) : undefined;
    const { clock, origin, at, personal } = earlier ?? this.stamp(kind, owner, options, known?.clock);
    this.store({ kind, owner, key, value, clock, origin, at, personal });
    if (kind === 'entity' || kind === 'description' || kind === 'observation') this.reworded.add(owner);
    return true;
  }

  /** Leaves a tombstone. It outranks only the version that it saw, so it spares what others made meanwhile. */
  remove(kind: RecordKind, owner: string, key = ''): boolean {
    const known = findRecord(this, kind, owner, key);
    if (!known?.value) return false;
    this.store({ ...known, value: null, clock: known.clock + 1, origin: this.origin, at: this.now });
    if (kind === 'description' || kind === 'observation') this.reworded.add(owner);
    // A tombstone may never leave this store, so the entity's last change is dated by a record of its own.
    if (DATED_REMOVALS.has(kind) && currentValue(this, 'entity', owner)) this.put('touched', owner, '', this.now);
    return true;
  }

  /** Takes another store's record if it is later than ours. */
  merge(record: StoredRecord): boolean {
    const known = findRecord(this, record.kind, record.owner, record.key);
    if (known && !isLater(record, known)) return false;
    this.store(record);
    return true;
  }

  /** Writes a record exactly as given. */
  store(record: StoredRecord): void {
    const { owner, kind, key, value, clock, origin, at, personal } = record;
    this.db
      .sql('INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)')
      .run(owner, kind, key, value, targetOf(record), clock, origin, at, personal);
    if (clock > this.clock && !isAhead(clock)) this.clock = clock;
    if (kind === 'entity') this.lastHead = record;
    this.noteChange(kind, owner);
  }

  /** Drops a record without a tombstone, so that another store may bring it back. */
  discard({ owner, kind, key }: RecordId): void {
    this.db.sql('DELETE FROM records WHERE owner = ? AND kind = ? AND key = ?').run(owner, kind, key);
    this.noteChange(kind, owner);
  }

  /** The clock of a write made now, over a version with the clock `replaced`. */
  nextClock(replaced = 0): number {
    // Starting from wall time lets the later of two unrelated edits win.
    return Math.max(this.clock + CLOCK_STEP, wallClock(), clockAfter(replaced));
  }

  finish(): void {
    if (this.changes === 0) return;
    writeSetting(this.db, 'clock', this.clock);
    writeSetting(this.db, 'revision', Number(readSetting(this.db, 'revision')) + 1);
  }

  private noteChange(kind: RecordKind, owner: string): void {
    this.changes++;
    if (isEntityPart(kind) && !UNLISTED_PARTS.has(kind)) this.stale.add(owner);
  }

  private isPersonal(owner: string): boolean {
    return (this.lastHead?.owner === owner ? this.lastHead : findRecord(this, 'entity', owner))?.personal === 1;
  }

  private stamp(kind: RecordKind, owner: string, options: PutOptions, replaced?: number): Stamp {
    const { at = this.now, origin = this.origin, personal = false } = options;
    const inherits = kind !== 'entity' && isEntityPart(kind) && this.isPersonal(owner);
    return { clock: this.nextClock(replaced), origin, at, personal: personal || inherits ? 1 : 0 };
  }
}
