// Which records have been shared. A remote alone cannot tell, since a revert, a reset or another branch takes change
// files away. The first sync makes the table. It is no part of the format: git's history can fill it again.
import { getOrCreate } from '../../support/collections.js';
import { lastTimelyClock } from './clock.js';
import { idText, type Reader, type RecordId, type StoredRecord } from './records.js';

interface Publication {
  /** Of the latest version that this store and a remote both held. */
  clock: number;
  /** The stamp of that version, if this store took it from a remote and did not write it there. */
  received: string | null;
}

const stampText = ({ clock, origin, at }: StoredRecord): string => `${clock} ${origin} ${at}`;

export function hasSynced({ db }: Reader): boolean {
  return db.sql("SELECT 1 FROM sqlite_schema WHERE name = 'published'").get() !== undefined;
}

/** The latest clock among them that is not ahead of this machine's. It reads the whole table. */
export function lastSharedClock(reader: Reader): number {
  if (!hasSynced(reader)) return 0;
  const latest = reader.db.sql<{ clock: number | null }>('SELECT max(clock) AS clock FROM published WHERE clock <= ?');
  return latest.get(lastTimelyClock())?.clock ?? 0;
}

/** Lasts for one transaction. */
export class Published {
  private readonly db: Reader['db'];
  /** By record id: as the last sync left them, and as noted since. */
  private readonly saved = new Map<string, Publication | undefined>();
  private readonly hasTable: boolean;
  private readonly noted = new Map<string, Publication>();

  /** `source` is the remote's whose versions count as received. */
  constructor(
    reader: Reader,
    private readonly source: string = '',
  ) {
    this.db = reader.db;
    this.hasTable = hasSynced(reader);
  }

  /** Undefined for a record that was never shared. */
  clockOf(record: RecordId): number | undefined {
    return this.find(record)?.clock;
  }

  clockAtLastSync(record: RecordId): number | undefined {
    return this.findSaved(idText(record))?.clock;
  }

  wasReceived(version: StoredRecord): boolean {
    return this.find(version)?.received === this.source + stampText(version);
  }

  note(version: StoredRecord, way: 'received' | 'sent'): void {
    this.noted.set(idText(version), {
      clock: version.clock,
      received: way === 'received' ? this.source + stampText(version) : null,
    });
  }

  save(): void {
    this.db.exec(`CREATE TABLE IF NOT EXISTS published (
      id TEXT PRIMARY KEY, clock INTEGER NOT NULL, received TEXT
    ) WITHOUT ROWID`);
    const put = this.db.sql('INSERT OR REPLACE INTO published VALUES (?, ?, ?)');
    for (const [id, { clock, received }] of this.noted) put.run(id, clock, received);
  }

  private find(record: RecordId): Publication | undefined {
    const id = idText(record);
    return this.noted.get(id) ?? this.findSaved(id);
  }

  private findSaved(id: string): Publication | undefined {
    if (!this.hasTable) return undefined;
    const select = this.db.sql<Publication>('SELECT clock, received FROM published WHERE id = ?');
    return getOrCreate(this.saved, id, () => select.get(id));
  }
}
