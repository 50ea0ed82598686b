/** Put in by the bundler (`scripts/build-id.mjs`). Source that runs unbundled has none. */
declare const COGRAPH_BUILD_ID: string | undefined;

/** Part of the index's file name. It differs between any two builds whose schema, facts or edges could differ. */
export const INDEX_FORMAT: string = typeof COGRAPH_BUILD_ID === 'string' ? COGRAPH_BUILD_ID : 'unbundled';

// Files, symbols and names draw their ids from one counter, so an edge is a pair of plain integers.
// `generation` is the update in which a row last changed, and `reshaped` the one in which more than its lines did.
// What describes one checkout's disk, as stamps do, must be forgotten by `adopt` in `starters/starters.ts`.
export const GRAPH_SCHEMA = `
CREATE TABLE state (
  generation INTEGER NOT NULL, last_removal INTEGER NOT NULL, next_id INTEGER NOT NULL, updated_at TEXT, epoch TEXT NOT NULL
);
INSERT INTO state VALUES (0, 0, 1, NULL, hex(randomblob(8)));
CREATE TABLE files (
  id INTEGER PRIMARY KEY, path TEXT NOT NULL, stamp INTEGER NOT NULL, hash TEXT NOT NULL,
  flags INTEGER NOT NULL, skipped TEXT, generation INTEGER NOT NULL
);
CREATE INDEX files_by_generation ON files (generation);
CREATE TABLE outside_files (path TEXT PRIMARY KEY, stamp INTEGER NOT NULL, hash TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE unread_parts (cause TEXT NOT NULL, path TEXT NOT NULL, language TEXT NOT NULL);
CREATE TABLE facts (file_id INTEGER PRIMARY KEY, surface TEXT NOT NULL, definitions TEXT NOT NULL, body TEXT NOT NULL);
CREATE TABLE statements (
  file_id INTEGER NOT NULL, lane INTEGER NOT NULL, statements TEXT NOT NULL, PRIMARY KEY (file_id, lane)
);
CREATE TABLE wrappers (file_id INTEGER PRIMARY KEY, wrappers TEXT NOT NULL);
CREATE TABLE joined_edges (file_id INTEGER NOT NULL, lane INTEGER NOT NULL, edges BLOB NOT NULL, PRIMARY KEY (file_id, lane));
CREATE TABLE joined_names (part INTEGER NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (part, key)) WITHOUT ROWID;
CREATE TABLE joins (part INTEGER PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE provides (key TEXT NOT NULL, file_id INTEGER NOT NULL, value TEXT NOT NULL);
CREATE INDEX provides_by_key ON provides (key);
CREATE INDEX provides_by_file ON provides (file_id);
CREATE TABLE symbols (
  id INTEGER PRIMARY KEY, file_id INTEGER NOT NULL, name TEXT NOT NULL, short_name TEXT NOT NULL, kind TEXT NOT NULL,
  start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, fingerprint TEXT NOT NULL, tokens INTEGER NOT NULL,
  exported INTEGER NOT NULL, is_field INTEGER NOT NULL, generation INTEGER NOT NULL
);
CREATE INDEX symbols_by_file ON symbols (file_id);
CREATE INDEX symbols_by_short_name ON symbols (short_name);
CREATE INDEX symbols_by_fingerprint ON symbols (fingerprint) WHERE is_field = 0;
CREATE TABLE file_code (file_id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, load_effects TEXT NOT NULL,
  frame TEXT NOT NULL, own_fingerprints TEXT NOT NULL, specifiers TEXT NOT NULL);
CREATE TABLE names (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (kind, name));
CREATE TABLE links (
  file_id INTEGER PRIMARY KEY, generation INTEGER NOT NULL, reshaped INTEGER NOT NULL,
  checksum INTEGER NOT NULL, edges BLOB NOT NULL
);
CREATE INDEX links_by_generation ON links (generation);
CREATE TABLE lookups (file_id INTEGER PRIMARY KEY, generation INTEGER NOT NULL, keys BLOB NOT NULL);
CREATE INDEX lookups_by_generation ON lookups (generation);
CREATE TABLE askers (entry INTEGER PRIMARY KEY);
CREATE TABLE unknowns (
  file_id INTEGER NOT NULL, line INTEGER NOT NULL, code TEXT NOT NULL, reason TEXT NOT NULL, scope TEXT NOT NULL, hint TEXT
);
CREATE INDEX unknowns_by_file ON unknowns (file_id);
CREATE TABLE mentions (
  name TEXT NOT NULL, file_id INTEGER NOT NULL, qualifier TEXT NOT NULL, place TEXT NOT NULL, line INTEGER NOT NULL,
  PRIMARY KEY (file_id, name, qualifier)
) WITHOUT ROWID;
CREATE INDEX mentions_by_name ON mentions (name, qualifier);
`;

/** The tables with rows for one file, in a column `file_id`. */
export const FILE_TABLES = [
  'facts',
  'provides',
  'symbols',
  'file_code',
  'links',
  'lookups',
  'unknowns',
  'mentions',
  'statements',
  'wrappers',
  'joined_edges',
];

export const FileFlag = {
  /** Its text was read. */
  indexed: 1,
  hasFacts: 2,
  /** It has statements that run on import for their effects. */
  runsOnImport: 4,
  /** By its name or its content. `cograph.json` may name more. */
  test: 8,
  /** A config or set-up file, which can alter tests that do not import it. */
  governs: 16,
} as const;
