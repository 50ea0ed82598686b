// The database lives inside the clone, and goes when that does. So each write is repeated in a second database in the
// user's state folder before it is acknowledged. That mirror holds the records and none of what is derived from them.
import { existsSync, mkdirSync } from 'node:fs';
import { codeOf, messageOf } from '../../support/errors.js';
import { chooseJournal } from '../../support/journal-mode.js';
import { type Database, openDatabase, type SqlValue } from '../../support/sqlite.js';
import { inodeOf } from './connection.js';
import { randomId } from './hash.js';
import type { StoreLocation } from './location.js';
import { mirrorFolder, mirrorPath, readLabel, writeLabel } from './mirror-files.js';
import { readSetting, writeSetting } from './records.js';
import { firstCommitOf, remotesOf } from './repository.js';
import { checkFormat, MIGRATIONS, migrate } from './schema.js';
import { writeInTurn } from './turns.js';

/** The store's settings that name its mirror, and say when it got its first. */
export const MIRROR_ID = 'mirror';
export const MIRRORED_SINCE = 'mirrored since';

const DAMAGE = /^(?:SQLITE_(?:CORRUPT|NOTADB)|MEMORY_DAMAGED)/;
const COLUMNS = 'owner, kind, key, value, target, clock, origin, at, personal';
const PUT = 'INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)';

type Row = Record<string, SqlValue>;

/** Triggers see every change to the records, whichever code makes it. Being temporary, they are never stored. */
const TRACK_CHANGES = `
  CREATE TEMP TABLE changed (owner TEXT, kind TEXT, key TEXT);
  CREATE TEMP TRIGGER inserted AFTER INSERT ON records BEGIN
    INSERT INTO changed VALUES (new.owner, new.kind, new.key);
  END;
  CREATE TEMP TRIGGER updated AFTER UPDATE ON records BEGIN
    INSERT INTO changed VALUES (old.owner, old.kind, old.key), (new.owner, new.kind, new.key);
  END;
  CREATE TEMP TRIGGER deleted AFTER DELETE ON records BEGIN
    INSERT INTO changed VALUES (old.owner, old.kind, old.key);
  END`;

/** The clock tells apart two copies of a store that have each had as many writes. */
interface Version {
  revision: number;
  clock: number;
}

const versionOf = (db: Database): Version => ({
  revision: Number(readSetting(db, 'revision')),
  clock: Number(readSetting(db, 'clock')),
});

function copyChanged(store: Database, mirror: Database): void {
  const changed = store.sql<Row>(`SELECT ${COLUMNS} FROM changed LEFT JOIN records USING (owner, kind, key)`);
  const remove = mirror.sql('DELETE FROM records WHERE owner = ? AND kind = ? AND key = ?');
  for (const row of changed.all()) {
    if (row.clock === null) remove.run(...Object.values(row).slice(0, 3));
    else mirror.sql(PUT).run(...Object.values(row));
  }
}

function copyAll(store: Database, mirror: Database): void {
  mirror.exec('DELETE FROM records');
  for (const row of store.sql<Row>(`SELECT ${COLUMNS} FROM records`).all()) mirror.sql(PUT).run(...Object.values(row));
}

/** The mirror of one open database. */
export class Mirror {
  private readonly store: Database;
  private readonly location: StoreLocation;
  private readonly warn: (message: string) => void;
  private open?: { id: string; db: Database; inode: bigint | undefined };
  private hasWarned = false;
  /** The mirror whose label still lacks the repository's first commit. */
  private unfinishedLabel?: string;

  constructor(store: Database, location: StoreLocation, warn: (message: string) => void) {
    this.store = store;
    this.location = location;
    this.warn = warn;
    store.exec(TRACK_CHANGES);
  }

  /**
   * Runs `work` in a transaction of the store. The mirror is written while the store is locked and committed just after
   * it, so it takes writes in the store's order and is never ahead. One that has fallen behind is filled afresh.
   */
  write<T>(work: () => T): T {
    try {
      const result = writeInTurn(this.store, () => {
        const before = versionOf(this.store);
        const value = work();
        if (versionOf(this.store).revision > 0) this.orWarn(() => this.stage(before));
        this.store.exec('DELETE FROM changed');
        return value;
      });
      if (this.open?.db.inTransaction) this.orWarn(() => this.open?.db.exec('COMMIT'));
      return result;
    } finally {
      if (this.open?.db.inTransaction) this.close();
    }
  }

  /** Asks git, which cannot be waited for inside a transaction. */
  async finishLabel(): Promise<void> {
    const id = this.unfinishedLabel;
    if (id === undefined) return;
    this.unfinishedLabel = undefined;
    const firstCommit = await firstCommitOf(this.location);
    if (firstCommit) this.orWarn(() => this.updateLabel(id, firstCommit));
  }

  close(): void {
    this.open?.db.close();
    this.open = undefined;
  }

  /** The write itself is safe in the store, so it does not fail with its mirror. */
  private orWarn(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!codeOf(error)) throw error;
      this.close();
      const advice = 'Free some space there, or set XDG_STATE_HOME to a folder that can be written.';
      const problem = `Memory is saved, but could not be backed up in ${mirrorFolder()}: ${messageOf(error)}.`;
      if (!this.hasWarned) this.warn(`${problem} ${advice}`);
      this.hasWarned = true;
    }
  }

  private stage(before: Version): void {
    const id = readSetting(this.store, MIRROR_ID);
    try {
      if (id !== undefined && !this.isAnothers(id) && this.stageIn(id, before)) return;
    } catch (error) {
      if (!DAMAGE.test(codeOf(error))) throw error;
    }
    const fresh = randomId().replaceAll('-', '').slice(0, 12);
    writeSetting(this.store, MIRROR_ID, fresh);
    if (id === undefined) writeSetting(this.store, MIRRORED_SINCE, new Date().toISOString());
    this.stageIn(fresh, before);
  }

  /**
   * A project that was copied names the mirror of its original. One that was moved takes its mirror along, and one that
   * is mounted at two paths shares it.
   */
  private isAnothers(id: string): boolean {
    const owner = this.open?.id === id ? undefined : readLabel(id)?.database;
    return owner !== undefined && existsSync(owner) && inodeOf(owner) !== inodeOf(this.location.database);
  }

  /** False, with nothing changed, if the mirror holds writes that the store lacks, as when an older copy replaced it. */
  private stageIn(id: string, before: Version): boolean {
    const mirror = this.connect(id);
    mirror.exec('BEGIN IMMEDIATE');
    const held = versionOf(mirror);
    const isInStep = held.revision === before.revision && held.clock === before.clock;
    if (!isInStep && held.revision >= before.revision) return false;
    const now = versionOf(this.store);
    if (isInStep) copyChanged(this.store, mirror);
    else copyAll(this.store, mirror);
    if (held.revision === now.revision) return true;
    const settings = { ...now, origin: readSetting(this.store, 'origin') ?? '', written: new Date().toISOString() };
    for (const [name, value] of Object.entries(settings)) writeSetting(mirror, name, value);
    return true;
  }

  private connect(id: string): Database {
    const path = mirrorPath(id);
    if (this.open?.id === id && this.open.inode === inodeOf(path)) return this.open.db;
    this.close();
    mkdirSync(mirrorFolder(), { recursive: true, mode: 0o700 });
    const db = openDatabase(path);
    this.open = { id, db, inode: inodeOf(path) };
    const format = checkFormat(db, path);
    chooseJournal(db, path);
    // This outlives a killed process without waiting for the disk. After a power cut, the store fills it again.
    db.exec('PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608');
    if (format < MIGRATIONS.length) migrate(db, path, () => '');
    this.updateLabel(id);
    return db;
  }

  private updateLabel(id: string, found?: string): void {
    const { location } = this;
    const known = readLabel(id);
    const firstCommit = found ?? known?.firstCommit;
    if (!firstCommit) this.unfinishedLabel = id;
    const label = { database: location.database, remotes: remotesOf(location), firstCommit };
    if (JSON.stringify(label) !== JSON.stringify(known)) writeLabel(id, label);
  }
}
