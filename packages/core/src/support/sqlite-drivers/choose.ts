// Which SQLite this process uses. It never changes its mind: two copies of SQLite in one process undo each other's locks.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { CographError, codeOf } from '../errors.js';
import { requireModule } from '../lazy.js';
import type { OpenDriver } from './driver.js';
import { nodeDriver } from './node.js';

function bunDriver(): OpenDriver {
  const { Database } = requireModule('bun:sqlite');
  return (path, readonly) => new Database(path, readonly ? { readonly } : { create: true, readwrite: true });
}

/** Throws if the package is absent, was never built, or was built for another Node. */
function betterSqliteDriver(): OpenDriver {
  const Database = requireModule('better-sqlite3');
  // The binding loads with the first database.
  new Database(':memory:').close();
  return (path, readonly) => {
    // For a missing folder it throws an error with no code, before SQLite has been asked.
    if (!existsSync(dirname(path))) {
      throw Object.assign(new Error('unable to open database file'), { code: 'SQLITE_CANTOPEN' });
    }
    return new Database(path, { readonly });
  };
}

function howToBuild(): string {
  try {
    // Unlike `npm rebuild`, this runs even where install scripts are turned off or not approved.
    return `run \`npm run install --prefix "${dirname(requireModule.resolve('better-sqlite3/package.json'))}"\``;
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    return 'install cograph again with `--include=optional`, since its package better-sqlite3 is missing';
  }
}

function noSqlite(cause: unknown): CographError {
  const message =
    `SQLite is not built for Node ${process.versions.node}. Use Node 22.16 or later, which has its own, or ` +
    `${howToBuild()}. That downloads a binary, or compiles one with Python, make and a C++ compiler.`;
  return new CographError('STORAGE_FAILED', message, { cause });
}

export function chooseDriver(): OpenDriver {
  // better-sqlite3 uses V8's own interfaces, which Bun lacks.
  if (process.versions.bun) return bunDriver();
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  // Compiled for Node 24.19 or later, better-sqlite3 12 can abort the process when a statement is garbage collected.
  if (major >= 24) return nodeDriver();
  try {
    return betterSqliteDriver();
  } catch (cause) {
    // Earlier releases of node:sqlite, those of Node 23 among them, have no full-text search.
    if (major === 22 && minor >= 16) return nodeDriver();
    throw noSqlite(cause);
  }
}
