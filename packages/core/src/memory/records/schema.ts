import { CographError } from '../../support/errors.js';
import { gitSetting } from '../../support/git.js';
import { type Database, transaction } from '../../support/sqlite.js';
import { randomId } from './hash.js';
import { writeSetting } from './records.js';

/** "cgrm" */
export const APPLICATION_ID = 0x6367726d;

/** Step n leads from format n to format n + 1. A released step never changes. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  INSERT INTO settings VALUES ('clock', '0'), ('revision', '0');
  CREATE TABLE records (
    owner TEXT NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT, target TEXT,
    clock INTEGER NOT NULL, origin TEXT NOT NULL, at TEXT NOT NULL, personal INTEGER NOT NULL,
    PRIMARY KEY (owner, kind, key)
  ) WITHOUT ROWID;
  CREATE INDEX records_by_target ON records (kind, target) WHERE target IS NOT NULL;
  CREATE TABLE unscanned (name TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE catalog (
    row INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, id TEXT NOT NULL, type TEXT NOT NULL,
    created TEXT NOT NULL, modified TEXT NOT NULL, importance REAL, archived INTEGER NOT NULL, clock INTEGER NOT NULL,
    name_text TEXT NOT NULL, type_text TEXT NOT NULL, tag_text TEXT NOT NULL, body_text TEXT NOT NULL
  );
  CREATE INDEX catalog_by_id ON catalog (id);
  CREATE INDEX catalog_in_order ON catalog (archived, clock, name);
  CREATE INDEX catalog_by_type ON catalog (type_text, archived, created);
  CREATE VIRTUAL TABLE catalog_trigrams USING fts5(
    text, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  );
  CREATE VIRTUAL TABLE catalog_terms USING fts5(name, body, content = '', contentless_delete = 1, tokenize = 'ascii')`,
];

export function damaged(path: string, cause: string): CographError {
  const advice = 'It was left as it is. `cograph memory restore` lists the backups and brings one back.';
  return new CographError('MEMORY_DAMAGED', `The memory database ${path} is damaged (${cause}). ${advice}`);
}

/** The database's format, or zero for a new one. It writes nothing, and refuses what this version must not touch. */
export function checkFormat(db: Database, path: string, newest: number = MIGRATIONS.length): number {
  const { format, application, tables } = db
    .sql<{ format: number; application: number; tables: number }>(
      `SELECT user_version AS format, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
      FROM pragma_user_version, pragma_application_id`,
    )
    .get() ?? { format: 0, application: 0, tables: 0 };
  if (tables === 0 && format === 0) return 0;
  if (application !== APPLICATION_ID) throw damaged(path, 'it is not a cograph memory');
  if (format <= newest) return format;
  const versions = `has format ${format}, and this cograph reads up to ${newest}`;
  throw new CographError('MEMORY_TOO_NEW', `The memory database ${path} ${versions}. It was left as it is: upgrade.`);
}

export function checkIntegrity(db: Database, path: string): void {
  const verdict = db.sql<{ quick_check: string }>('PRAGMA quick_check(1)').get()?.quick_check;
  if (verdict !== 'ok') throw damaged(path, String(verdict).replace(/\s+/g, ' '));
}

/** Unique to a store, and readable by its user's team: the name that their commits carry. */
export function newOrigin(folder: string | undefined): string {
  const user = process.env.GIT_AUTHOR_NAME || (gitSetting(folder, 'user.name') ?? '');
  return `${user.replace(/[^\p{L}\p{N} ._-]/gu, '').slice(0, 40) || 'someone'}#${randomId().slice(0, 8)}`;
}

export function migrate(db: Database, path: string, origin: () => string, steps = MIGRATIONS): void {
  transaction(db, 'write', () => {
    // Another process may have done it while this one waited.
    const format = checkFormat(db, path, steps.length);
    for (const step of steps.slice(format)) db.exec(step);
    if (format === 0) writeSetting(db, 'origin', origin());
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${steps.length}`);
  });
}
