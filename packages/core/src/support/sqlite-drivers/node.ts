// Node's own SQLite, made to behave as better-sqlite3 does: the same error codes, rows and blobs.
import { requireModule } from '../lazy.js';
import type { Driver, OpenDriver, SqlValue, Statement } from './driver.js';
import { resultCodeName } from './result-codes.js';

type Row = Record<string, unknown>;

interface NodeDatabase {
  prepare(text: string): Statement<Row> & { columns(): { name: string }[] };
  exec(text: string): void;
  readonly isTransaction: boolean;
  readonly isOpen: boolean;
  close(): void;
}

type NodeDatabaseClass = new (path: string, options?: { readOnly: boolean }) => NodeDatabase;

/** Starts a text that had to be read as JSON. */
const QUOTED = '\x01';

/** Node 22 warns that the module is experimental, which tells our users nothing. Other warnings still show. */
function loadQuietly(): NodeDatabaseClass {
  const { emitWarning } = process;
  process.emitWarning = (warning: string | Error, ...rest: unknown[]): void => {
    if (!String(warning).includes('SQLite')) Reflect.apply(emitWarning, process, [warning, ...rest]);
  };
  try {
    return requireModule('node:sqlite').DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** Node gives every failure the code `ERR_SQLITE_ERROR`, and callers must tell a lock from damage or a full disk. */
function withNamedCode<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && 'errcode' in error && typeof error.errcode === 'number') {
      Object.assign(error, { code: resultCodeName(error.errcode) });
    }
    throw error;
  }
}

/** Node 22 stores a text with a NUL in it whole, and reads it back only as far as the NUL. */
function cutsTextAtNul(Database: NodeDatabaseClass): boolean {
  const db = new Database(':memory:');
  try {
    return db.prepare('SELECT char(0) AS text').get()?.text === '';
  } finally {
    db.close();
  }
}

/** The same query, with each text that holds a NUL given as JSON behind `QUOTED`. */
function quotingNuls(query: string, columns: string[]): string {
  const selected = columns.map((name, at) => {
    const needsQuoting = `typeof(c${at}) = 'text' AND (instr(c${at}, char(0)) OR unicode(c${at}) = 1)`;
    return `iif(${needsQuoting}, char(1) || json_quote(c${at}), c${at}) AS "${name.replaceAll('"', '""')}"`;
  });
  const aliases = columns.map((_name, at) => `c${at}`);
  return `WITH unquoted (${aliases}) AS (${query.replace(/;\s*$/, '')}\n) SELECT ${selected} FROM unquoted`;
}

/** Node's rows have no prototype, and its blobs are not Buffers. */
function plainRow(row: Row, isQuoting: boolean): Row {
  const plain: Row = {};
  for (const name in row) {
    const value = row[name];
    if (value instanceof Uint8Array) plain[name] = Buffer.from(value.buffer, value.byteOffset, value.length);
    else if (isQuoting && typeof value === 'string' && value[0] === QUOTED) plain[name] = JSON.parse(value.slice(1));
    else plain[name] = value;
  }
  return plain;
}

/** An empty array may have no memory behind it, which Node would bind as NULL. A view of a longer one has. */
const EMPTY_BLOB = new Uint8Array(new ArrayBuffer(1), 0, 0);

const bindable = (values: SqlValue[]): SqlValue[] =>
  values.map((value) => (value instanceof Uint8Array && value.length === 0 ? EMPTY_BLOB : (value ?? null)));

function prepare(db: NodeDatabase, text: string, cutsText: boolean): Statement<Row> {
  const asWritten = db.prepare(text);
  const columns = cutsText && /^\s*(SELECT|WITH)\b/i.test(text) ? asWritten.columns().map(({ name }) => name) : [];
  const isQuoting = columns.length > 0;
  const statement = isQuoting ? db.prepare(quotingNuls(text, columns)) : asWritten;
  return {
    run: (...values) => withNamedCode(() => statement.run(...bindable(values))),
    get(...values) {
      const row = withNamedCode(() => statement.get(...bindable(values)));
      return row && plainRow(row, isQuoting);
    },
    all: (...values) => withNamedCode(() => statement.all(...bindable(values))).map((row) => plainRow(row, isQuoting)),
  };
}

export function nodeDriver(): OpenDriver {
  const Database = loadQuietly();
  const cutsText = cutsTextAtNul(Database);
  return (path, readOnly): Driver => {
    const db = withNamedCode(() => new Database(path, { readOnly }));
    return {
      prepare: (text) => withNamedCode(() => prepare(db, text, cutsText)),
      exec: (text) => withNamedCode(() => db.exec(text)),
      get inTransaction() {
        return db.isOpen && db.isTransaction;
      },
      close() {
        if (db.isOpen) withNamedCode(() => db.close());
      },
    };
  };
}
