// Which files differ between two states of one repository, with their text on each side.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { ChangeStatus } from '../../api/types/impact.js';
import { contentOf, isAsset, MAX_FILE_BYTES } from '../../files/content.js';
import { isNeverEntered, isNeverIndexed } from '../../files/ignore-rules.js';
import { GITLINK_MODE } from '../../files/list-checkout.js';
import { ifPresent, statFile } from '../../files/read.js';
import { isCode } from '../../frameworks/registry.js';
import { getOrCreate } from '../../support/collections.js';
import { git, splitFields } from '../../support/git.js';
import type { Comparison, Repository } from './revisions.js';

export interface GitChange {
  /** Relative to the root; it starts with `../` for a file elsewhere in the repository. */
  path: string;
  status: ChangeStatus;
  oldPath: string;
  /** Undefined on a side where the file is absent or is not text that we read. */
  before?: string;
  after?: string;
  /** The path is a nested repository, and this says why the changes inside it cannot be listed. */
  unlisted?: string;
}

/** A submodule's commit on each side that has the submodule. That of the working tree is all zeros. */
export interface Bump {
  before?: string;
  after?: string;
}

/** A change, with the objects that hold its text. */
interface Entry extends GitChange {
  oldId?: string;
  newId?: string;
}

const STATUSES: Record<string, ChangeStatus> = { A: 'added', D: 'deleted', R: 'renamed' };
const NOTHING = /^0+$/;
const SYMLINK_MODE = '120000';
/** `dirty` shows a submodule's other commit even under `ignore = all`. Its edits are asked of the submodule itself. */
const DIFF = 'diff --raw -z --no-abbrev --no-ext-diff --find-renames --ignore-submodules=dirty'.split(' ');
const UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/'];

/** Objects that are missing or too large are left out. */
async function readObjects({ cwd, options }: Repository, ids: string[]): Promise<Map<string, Buffer>> {
  const objects = new Map<string, Buffer>();
  if (ids.length === 0) return objects;
  const sizes = await git(cwd, ['cat-file', '--batch-check'], { ...options, input: `${ids.join('\n')}\n` });
  const wanted = sizes
    .toString()
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([, type, size]) => type === 'blob' && Number(size) <= MAX_FILE_BYTES);
  const output = await git(cwd, ['cat-file', '--batch'], {
    ...options,
    input: wanted.map(([id]) => `${id}\n`).join(''),
  });
  let at = 0;
  for (const [id = '', , size] of wanted) {
    const start = output.indexOf(10, at) + 1;
    objects.set(id, output.subarray(start, start + Number(size)));
    at = start + Number(size) + 1;
  }
  return objects;
}

function readWorkingFile(root: string, path: string): Buffer | undefined {
  const stats = statFile(root, path, (target) => !isNeverIndexed(target));
  return stats && stats.size <= MAX_FILE_BYTES ? ifPresent(() => readFileSync(`${root}/${path}`)) : undefined;
}

function parseDiff(output: Buffer, toRoot: (path: string) => string): { entries: Entry[]; bumps: Map<string, Bump> } {
  const entries: Entry[] = [];
  const bumps = new Map<string, Bump>();
  const bumpAt = (path: string): Bump => getOrCreate(bumps, path, () => ({}));
  const fields = splitFields(output).reverse();
  for (let header = fields.pop(); header; header = fields.pop()) {
    const [oldMode = '', newMode = '', oldId, newId, letter = ''] = header.slice(1).split(' ');
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const oldPath = toRoot(fields.pop() ?? '');
    const path = status === 'renamed' ? toRoot(fields.pop() ?? '') : oldPath;
    if (oldMode !== GITLINK_MODE && newMode !== GITLINK_MODE) {
      // A symlink's object holds where it leads, which is no file's text.
      entries.push({ status, oldPath, path, oldId, newId: newMode === SYMLINK_MODE ? undefined : newId });
      continue;
    }
    // The other side may be a file that gave way to the submodule, or took its place.
    if (oldMode === GITLINK_MODE) bumpAt(oldPath).before = oldId;
    else if (!NOTHING.test(oldMode)) entries.push({ status: 'deleted', oldPath, path: oldPath, oldId });
    if (newMode === GITLINK_MODE) bumpAt(path).after = newId;
    else if (!NOTHING.test(newMode)) entries.push({ status: 'added', oldPath: path, path, newId });
  }
  return { entries, bumps };
}

async function withTexts(
  root: string,
  repository: Repository,
  entries: Entry[],
  inWorkingTree: boolean,
): Promise<GitChange[]> {
  const isReadable = (path: string): boolean => !path.startsWith('../') && !isAsset(path) && !isNeverIndexed(path);
  const ids = entries.flatMap(({ path, oldId, newId }) => (isReadable(path) ? [oldId, newId] : []));
  const objects = await readObjects(
    repository,
    ids.filter((id): id is string => id !== undefined && !NOTHING.test(id)),
  );
  const textOf = (path: string, bytes: Buffer | undefined): string | undefined =>
    bytes && contentOf(path, bytes, isCode(path)).text;
  return entries.map(({ path, oldPath, status, oldId = '', newId = '' }) => {
    if (!isReadable(path)) return { path, oldPath, status };
    const onDisk = inWorkingTree && status !== 'deleted' ? readWorkingFile(root, path) : undefined;
    // Of a file outside a sparse checkout, there is only the object.
    const after = textOf(path, onDisk ?? objects.get(newId));
    return { path, oldPath, status, before: textOf(oldPath, objects.get(oldId)), after };
  });
}

/** `prefix` is the folder where git runs, as seen from the repository's top, and `folder` is it as seen from the root. */
export async function readRepositoryChanges(
  root: string,
  repository: Repository,
  { from, to }: Comparison,
  { prefix, folder }: { prefix: string; folder: string },
): Promise<{ changes: GitChange[]; bumps: Map<string, Bump> }> {
  const { cwd, options } = repository;
  const inWorkingTree = to === 'working tree';
  const sides = typeof to === 'object' ? [from, to.commit] : inWorkingTree ? [from] : ['--cached', from];
  const [diff, others] = await Promise.all([
    git(cwd, ['-c', 'diff.relative=false', ...DIFF, ...sides, '--'], options),
    inWorkingTree ? git(cwd, UNTRACKED, options) : Buffer.alloc(0),
  ]);
  const { entries, bumps } = parseDiff(diff, (path) => posix.join(folder, posix.relative(`/${prefix}`, `/${path}`)));
  for (const name of splitFields(others).filter((other) => !other.endsWith('/'))) {
    const path = posix.join(folder, name);
    entries.push({ status: 'added', path, oldPath: path });
  }
  const wanted = entries.filter(({ path }) => !isNeverEntered(path));
  return { changes: await withTexts(root, repository, wanted, inWorkingTree), bumps };
}
