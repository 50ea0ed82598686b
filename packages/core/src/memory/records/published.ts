// Which records have been in a change file. The folder alone cannot tell, since a revert, a reset or another branch
// takes files away. The first sync makes the table. It is no part of the format: git's history can fill it again.
import { idText, type Reader, type RecordId, type StoredRecord } from './records.js';

interface Publication {
  /** Of the latest version that this store and a change file both held. */
  clock: number;
  /** The stamp of that version, if this store took it from the file and did not write it there. */
  received: string | null;
}

const stampText = ({ clock, origin, at }: StoredRecord): string => `${clock} ${origin} ${at}`;

export function hasSynced({ db }: Reader): boolean {
  return db.sql("SELECT 1 FROM sqlite_schema WHERE name = 'published'").get() !== undefined;
}

export class Published {
  private readonly db: Reader['db'];
  /** By record id: as the last sync left them, and as noted since. */
  private readonly saved = new Map<string, Publication>();
  private readonly noted = new Map<string, Publication>();

  constructor(reader: Reader) {
    this.db = reader.db;
    if (!hasSynced(reader)) return;
    const rows = this.db.sql<Publication & { id: string }>('SELECT id, clock, received FROM published').all();
    for (const row of rows) this.saved.set(row.id, row);
  }

  /** Undefined for a record that was never shared. */
  clockOf(record: RecordId): number | undefined {
    return this.find(record)?.clock;
  }

  clockAtLastSync(record: RecordId): number | undefined {
    return this.saved.get(idText(record))?.clock;
  }

  wasReceived(version: StoredRecord): boolean {
    return this.find(version)?.received === stampText(version);
  }

  note(version: StoredRecord, way: 'received' | 'sent'): void {
    this.noted.set(idText(version), { clock: version.clock, received: way === 'received' ? stampText(version) : null });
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
    return this.noted.get(id) ?? this.saved.get(id);
  }
}
