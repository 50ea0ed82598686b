// The change files' records by owner, so that a sync can look a few up without reading every file. For a large folder
// this is kept beside the database, one for each working tree. It may be deleted at any time.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pushTo } from '../../../support/collections.js';
import { isDamagedDatabase } from '../../../support/damage.js';
import { codeOf } from '../../../support/errors.js';
import { chooseJournal } from '../../../support/journal-mode.js';
import { type Database, openDatabase, transaction } from '../../../support/sqlite.js';
import { DAY_MS } from '../../records/backups.js';
import { sha256 } from '../../records/hash.js';
import type { StoredRecord } from '../../records/records.js';
import { type ChangeFile, readChanges } from './change-files.js';

/** A smaller folder is as quickly read again. */
const WORTH_KEEPING_BYTES = 256 * 1024;
/** Its worktree has probably gone. */
const UNUSED_MS = 30 * DAY_MS;
const KEPT_NAME = /^changes-[\da-f]{16}\.sqlite$/;

const TABLES = `
  CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS versions (owner TEXT NOT NULL, file TEXT NOT NULL, json TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS versions_by_owner ON versions (owner);
  CREATE INDEX IF NOT EXISTS versions_by_file ON versions (file)`;

function removeKept(path: string): void {
  try {
    for (const end of ['', '-wal', '-shm', '-journal']) rmSync(path + end, { force: true });
  } catch (error) {
    // Another sync has it open on Windows, or the folder is read-only. It is then passed over.
    if (!/^E(?:BUSY|PERM|ACCES|ROFS)$/.test(codeOf(error))) throw error;
  }
}

function removeUnused(home: string): void {
  for (const name of readdirSync(home).filter((file) => KEPT_NAME.test(file))) {
    const written = statSync(join(home, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > UNUSED_MS) removeKept(join(home, name));
  }
}

export class VersionsByOwner {
  private readonly folder: string;
  private keptPath: string | undefined;
  private open?: { db: Database; path: string };
  private files: ChangeFile[] = [];
  private isFilled = false;

  /** `home` is the folder in which it may be kept, if that exists. */
  constructor(folder: string, home: string | undefined) {
    this.folder = folder;
    this.keptPath = home && join(home, `changes-${sha256(folder).slice(0, 16)}.sqlite`);
  }

  /** Says which files the folder has. The text of those that went does not stay here. */
  setFiles(files: ChangeFile[]): void {
    this.files = files;
    this.isFilled = false;
    if (this.keptPath && !this.isLarge && existsSync(this.keptPath)) removeKept(this.keptPath);
  }

  /** Reads a file, whether or not it is known, and returns its owners. */
  read(file: ChangeFile, onProblem: (message: string) => void): string[] {
    return this.use((db) => this.load(db, file, onProblem));
  }

  versionsOf(owners: readonly string[]): StoredRecord[] {
    return this.use((db) => {
      if (!this.isFilled) this.fill(db);
      const select = db.sql<{ json: string }>('SELECT json FROM versions WHERE owner = ?');
      return transaction(db, 'read', () =>
        owners.flatMap((owner) => select.all(owner).flatMap(({ json }) => JSON.parse(json))),
      );
    });
  }

  close(): void {
    this.open?.db.close();
    this.open = undefined;
    this.isFilled = false;
  }

  private get isLarge(): boolean {
    return this.files.reduce((sum, { bytes }) => sum + bytes, 0) >= WORTH_KEEPING_BYTES;
  }

  private fill(db: Database): void {
    const rows = db.sql<Omit<ChangeFile, 'bytes'>>('SELECT name, stamp FROM files').all();
    const held = new Map(rows.map(({ name, stamp }) => [name, stamp]));
    for (const file of this.files) {
      // Its problems were reported when it was read as news.
      if (held.get(file.name) !== file.stamp) this.load(db, file, () => undefined);
      held.delete(file.name);
    }
    for (const name of held.keys()) transaction(db, 'write', () => this.forget(db, name));
    this.isFilled = true;
  }

  private forget(db: Database, name: string): void {
    db.sql('DELETE FROM files WHERE name = ?').run(name);
    db.sql('DELETE FROM versions WHERE file = ?').run(name);
  }

  private load(db: Database, { name, stamp }: ChangeFile, onProblem: (message: string) => void): string[] {
    const byOwner = new Map<string, StoredRecord[]>();
    for (const record of readChanges(this.folder, name, onProblem)) pushTo(byOwner, record.owner, record);
    transaction(db, 'write', () => {
      this.forget(db, name);
      // One that gave nothing may only have been out of reach.
      db.sql('INSERT INTO files VALUES (?, ?)').run(name, byOwner.size > 0 ? stamp : '');
      for (const [owner, records] of byOwner)
        db.sql('INSERT INTO versions VALUES (?, ?, ?)').run(owner, name, JSON.stringify(records));
    });
    return [...byOwner.keys()];
  }

  /** If the kept one is damaged or cannot be written, this sync does without it. */
  private use<T>(work: (db: Database) => T): T {
    try {
      return work(this.connect());
    } catch (error) {
      if (!this.keptPath || !codeOf(error).startsWith('SQLITE_')) throw error;
      this.close();
      if (isDamagedDatabase(error)) removeKept(this.keptPath);
      this.keptPath = undefined;
      return work(this.connect());
    }
  }

  private connect(): Database {
    const { keptPath } = this;
    const path = keptPath && this.isLarge && existsSync(dirname(keptPath)) ? keptPath : ':memory:';
    if (this.open?.path === path) return this.open.db;
    this.close();
    if (path === keptPath) removeUnused(dirname(path));
    const db = openDatabase(path);
    this.open = { db, path };
    if (path === keptPath) chooseJournal(db, path);
    db.exec(`PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST; ${TABLES}`);
    return db;
  }
}
