// Reading back what the languages found in each file, and what linking it asked and could not tell.

import type { Body } from '../../link/linking.js';
import type { Wrappers } from '../../link/wiring/drafts.js';
import type { ImportFact, Surface } from '../../model/facts.js';
import type { CodeSites } from '../../model/sites.js';
import type { UnknownFact } from '../../model/unknowns.js';
import type { Statement } from '../../model/wiring.js';
import { compareText } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import type { PlacedSymbol } from './chunks.js';
import { decodeBody, decodeDefinitions, decodeSurface, parseStored } from './codec.js';
import { lookupsAmong } from './lookups.js';
import type { UnreadPart } from './unread.js';
import { storedUnreadParts } from './unread.js';
import { allStatements, wrappersOf } from './wiring.js';

export interface StoredUnknown extends Required<Pick<UnknownFact, 'code' | 'line' | 'reason' | 'scope'>> {
  fileId: number;
  path: string;
  hint: string | null;
}

export interface FileCode {
  /** Blind to formatting and comments. */
  fingerprint: string;
  /** The lines that run on import. */
  loadEffects: number[];
  /** The same for the code that runs on import or belongs to no symbol. */
  frame: string;
  /** For each symbol that has members: its fingerprint without them. */
  ownFingerprints: [name: string, fingerprint: string][];
}

export interface FactReader {
  /** Both are undefined for a file that is absent or has no facts. */
  surface(fileId: number | undefined): Surface | undefined;
  body(fileId: number | undefined): Body | undefined;
  /** Of its imports. Far cheaper again than `imports`. */
  specifiers(fileId: number): string[];
  /** Far cheaper than `body`. */
  imports(fileId: number): ImportFact[];
  definitions(fileId: number | undefined): CodeSites['definitions'];
  wrappers(fileId: number): Wrappers;
  /** What frameworks have said of each file, in the order of paths. */
  statements(): [path: string, Statement[]][];
  code(fileId: number): FileCode | undefined;
  filesWithFingerprint(fingerprint: string): number[];
  providers(key: string): { path: string; value: string }[];
  /** The ids of the files whose linking made any of these lookups. */
  filesAsking(keys: ReadonlySet<number>): number[];
  /** The same, each with those of the lookups that it made. */
  lookupsAmong(keys: ReadonlySet<number>): Map<number, number[]>;
  /** Of these files, or of all. */
  unknowns(fileIds?: Iterable<number>): StoredUnknown[];
  unreadParts(): UnreadPart[];
}

export const storedDefinitions = (db: Database, fileId: number | undefined): string | undefined =>
  db.sql<{ text: string }>('SELECT definitions AS text FROM facts WHERE file_id = ?').get(fileId ?? 0)?.text;

/** From the body, since the table of symbols has only the first of each name. */
export function placedSymbols(db: Database, fileId: number): PlacedSymbol[] {
  const select = "SELECT iif(json_valid(body), body -> '$.symbols', '') AS symbols FROM facts WHERE file_id = ?";
  return parseStored(db.sql<{ symbols: string }>(select).get(fileId)?.symbols ?? '[]');
}

export function factReader(db: Database): FactReader {
  return {
    surface(fileId) {
      const row = db.sql<{ surface: string }>('SELECT surface FROM facts WHERE file_id = ?').get(fileId ?? 0);
      return row && decodeSurface(row.surface);
    },
    body(fileId) {
      const row = db.sql<{ body: string }>('SELECT body FROM facts WHERE file_id = ?').get(fileId ?? 0);
      return row && decodeBody(row.body);
    },
    specifiers: (fileId) =>
      parseStored(
        db.sql<{ json: string }>('SELECT specifiers AS json FROM file_code WHERE file_id = ?').get(fileId)?.json ??
          '[]',
      ),
    imports(fileId) {
      const select =
        "SELECT json_extract(body, '$.imports') AS imports FROM facts WHERE file_id = ? AND json_valid(body)";
      return parseStored(db.sql<{ imports: string }>(select).get(fileId)?.imports ?? '[]');
    },
    definitions(fileId) {
      const text = storedDefinitions(db, fileId);
      return text === undefined ? [] : decodeDefinitions(text);
    },
    wrappers: (fileId) => wrappersOf(db, fileId),
    statements: () => allStatements(db),
    code(fileId) {
      const row = db
        .sql<{ fingerprint: string; lines: string; frame: string; own: string }>(
          'SELECT fingerprint, load_effects AS lines, frame, own_fingerprints AS own FROM file_code WHERE file_id = ?',
        )
        .get(fileId);
      return (
        row && {
          fingerprint: row.fingerprint,
          loadEffects: JSON.parse(row.lines),
          frame: row.frame,
          ownFingerprints: JSON.parse(row.own),
        }
      );
    },
    filesWithFingerprint: (fingerprint) =>
      db
        .sql<{ id: number }>('SELECT file_id AS id FROM file_code WHERE fingerprint = ?')
        .all(fingerprint)
        .map(({ id }) => id),
    providers: (key) =>
      db
        .sql<{ path: string; value: string }>(
          'SELECT path, value FROM provides JOIN files ON files.id = file_id WHERE key = ?',
        )
        .all(key)
        .sort((a, b) => compareText(a.path, b.path) || compareText(a.value, b.value)),
    filesAsking: (keys) => [...lookupsAmong(db, keys).keys()],
    lookupsAmong: (keys) => lookupsAmong(db, keys),
    unknowns(fileIds) {
      const select = `SELECT DISTINCT file_id AS fileId, path, line, code, reason, scope, hint
        FROM unknowns JOIN files ON files.id = file_id`;
      if (!fileIds) return db.sql<StoredUnknown>(select).all();
      const some = db.sql<StoredUnknown>(`${select} WHERE file_id IN (SELECT value FROM json_each(?))`);
      return some.all(JSON.stringify([...fileIds]));
    },
    unreadParts: () => storedUnreadParts(db),
  };
}
