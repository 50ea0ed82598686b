// Compiling a large CommonJS module takes longer than the rest of a short command, so V8's compiled code is kept.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { threadId } from 'node:worker_threads';
import { checksum, hash32 } from './hash.js';
import { ifPossible } from './if-possible.js';
import { requireModule } from './lazy.js';
import { stateFolder } from './state-folder.js';

export interface CachedModule {
  exports: unknown;
  /** Call after the module has done some work, so that the cache holds the functions which that compiled. */
  save(): void;
}

const CHECKSUM_BYTES = 4;
const checksumOf = (bytes: Uint8Array): number =>
  checksum(new Int32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2));

/** V8 trusts what it is given, so a damaged file must not reach it. */
function readCache(path: string): Buffer | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const stored = readFileSync(path);
  const code = stored.subarray(CHECKSUM_BYTES);
  return code.length > 0 && stored.readInt32LE() === checksumOf(code) ? code : undefined;
}

function writeCache(path: string, code: Buffer): void {
  const head = Buffer.alloc(CHECKSUM_BYTES);
  head.writeInt32LE(checksumOf(code));
  const partial = `${path}.${process.pid}-${threadId}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(partial, Buffer.concat([head, code]));
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function requireCached(name: string): CachedModule {
  if (process.versions.bun) return { exports: requireModule(name), save: () => undefined };
  const filename = requireModule.resolve(name);
  const { size, mtimeMs } = statSync(filename);
  const key = hash32(`${filename} ${size} ${mtimeMs} ${process.version} ${cachedDataVersionTag()}`) >>> 0;
  const path = join(stateFolder(), 'compiled', `${key}.bin`);
  const cachedData = ifPossible(() => readCache(path));
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module.exports, requireModule, module, filename, dirname(filename));
  let isSaved = cachedData !== undefined && !script.cachedDataRejected;
  return {
    exports: module.exports,
    save() {
      if (!isSaved) ifPossible(() => writeCache(path, script.createCachedData()));
      isSaved = true;
    },
  };
}
