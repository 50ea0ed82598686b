// Which files differ between two states of a git repository, with their text on each side.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { contentOf, isAsset, MAX_FILE_BYTES } from '../../files/content.js';
import { isNeverEntered, isNeverIndexed } from '../../files/ignore-rules.js';
import { ifPresent, statFile } from '../../files/read.js';
import { isCode } from '../../languages/registry.js';
import { CographError } from '../../support/errors.js';
import { git, indexOfHook, splitFields, tryGit } from '../../support/git.js';

export interface DiffRange {
  /** Compare with the merge base of this ref and `HEAD`. `a..b` compares `b` with the merge base of the two. */
  base?: string;
  /** Take the staged changes, not the working tree. */
  staged?: boolean;
}

export type ChangeStatus = 'added' | 'modified' | 'deleted' | 'renamed';

export interface GitChange {
  /** Relative to the root; it starts with `../` for a file elsewhere in the repository. */
  path: string;
  status: ChangeStatus;
  oldPath: string;
  /** Undefined on a side where the file is absent or is not text that we read. */
  before?: string;
  after?: string;
}

const STATUSES: Record<string, ChangeStatus> = { A: 'added', D: 'deleted', R: 'renamed' };
const NO_OBJECT = /^0+$/;

async function gitLine(root: string, ...args: string[]): Promise<string | undefined> {
  const { ok, stdout, obstacle } = await tryGit(root, args);
  if (obstacle) throw new CographError('GIT_FAILED', obstacle);
  return ok ? stdout.toString().replace(/\n$/, '') : undefined;
}

async function missingHistory(root: string, ref: string, problem: string): Promise<CographError> {
  const branch = ref.replace(/^origin\//, '');
  const fetchRef =
    /^[\w./-]+$/.test(ref) && !/^(HEAD|[0-9a-f]{7,})$/.test(ref)
      ? ` origin ${branch}:${branch === ref ? ref : `refs/remotes/${ref}`}`
      : ' origin';
  const advice =
    (await gitLine(root, 'rev-parse', '--is-shallow-repository')) === 'true'
      ? `This is a shallow clone: run \`git fetch --unshallow${fetchRef}\` (in GitHub Actions, check out with \`fetch-depth: 0\`).`
      : `Check the name, or run \`git fetch${fetchRef}\`.`;
  return new CographError('GIT_FAILED', `${problem} ${advice}`);
}

async function commitOf(root: string, ref: string): Promise<string> {
  const commit = await gitLine(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  if (!commit) throw await missingHistory(root, ref, `Git has no commit named ${ref}.`);
  return commit;
}

async function revisionsOf(
  root: string,
  { base, staged }: DiffRange,
): Promise<{ args: string[]; inWorkingTree: boolean }> {
  const cached = staged ? ['--cached'] : [];
  if (base === undefined) {
    const head =
      (await gitLine(root, 'rev-parse', '--verify', '--quiet', 'HEAD')) ??
      (await gitLine(root, 'hash-object', '-t', 'tree', '--stdin'));
    return { args: [...cached, head ?? 'HEAD'], inWorkingTree: !staged };
  }
  if (!base.trim()) throw new CographError('INVALID_INPUT', 'The base is empty. Name a branch, tag or commit.');
  const [left = '', right] = base.split(/\.{2,3}/);
  if (right !== undefined && staged)
    throw new CographError('INVALID_INPUT', 'Give a range or ask for the staged changes, not both.');
  const [from, to] = [await commitOf(root, left || 'HEAD'), await commitOf(root, right || 'HEAD')];
  const mergeBase = await gitLine(root, 'merge-base', from, to);
  if (!mergeBase)
    throw await missingHistory(root, left, `Git finds no common ancestor of ${left} and ${right || 'HEAD'}.`);
  return right === undefined
    ? { args: [...cached, mergeBase], inWorkingTree: !staged }
    : { args: [mergeBase, to], inWorkingTree: false };
}

/** Objects that are missing or too large are left out. */
async function readObjects(root: string, ids: string[]): Promise<Map<string, Buffer>> {
  const objects = new Map<string, Buffer>();
  if (ids.length === 0) return objects;
  const sizes = (await git(root, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` }))
    .toString()
    .split('\n');
  const wanted = sizes
    .map((line) => line.split(' '))
    .filter(([, type, size]) => type === 'blob' && Number(size) <= MAX_FILE_BYTES);
  const output = await git(root, ['cat-file', '--batch'], { input: wanted.map(([id]) => `${id}\n`).join('') });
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

export async function readGitChanges(root: string, range: DiffRange): Promise<GitChange[]> {
  const prefix = await gitLine(root, 'rev-parse', '--show-prefix');
  if (prefix === undefined) {
    throw new CographError(
      'GIT_FAILED',
      `${root} is not in a git repository, so there is no diff. Name a file or symbol instead.`,
    );
  }
  const { args, inWorkingTree } = await revisionsOf(root, range);
  const [diff, untracked] = await Promise.all([
    git(
      root,
      [
        '-c',
        'diff.relative=false',
        'diff',
        '--raw',
        '-z',
        '--no-abbrev',
        '--no-ext-diff',
        '--find-renames',
        ...args,
        '--',
      ],
      { env: indexOfHook() },
    ),
    inWorkingTree
      ? git(root, ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/'])
      : Buffer.alloc(0),
  ]);
  const fields = splitFields(diff).reverse();
  const nextPath = (): string => posix.relative(`/${prefix}`, `/${fields.pop()}`);
  const listed: (GitChange & { oldId?: string; newId?: string })[] = [];
  for (let header = fields.pop(); header; header = fields.pop()) {
    const [, , oldId, newId, letter = ''] = header.split(' ');
    const status = STATUSES[letter.charAt(0)] ?? 'modified';
    const oldPath = nextPath();
    listed.push({
      status,
      oldPath,
      path: status === 'renamed' ? nextPath() : oldPath,
      oldId,
      newId: inWorkingTree ? undefined : newId,
    });
  }
  const deleted = new Map(listed.filter(({ status }) => status === 'deleted').map((change) => [change.path, change]));
  for (const path of splitFields(untracked).filter((name) => !name.endsWith('/'))) {
    // `git rm --cached` leaves a file both deleted and untracked.
    const stillThere = deleted.get(path);
    if (stillThere) stillThere.status = 'modified';
    else listed.push({ status: 'added', path, oldPath: path });
  }

  const isReadable = (path: string): boolean => !path.startsWith('../') && !isAsset(path) && !isNeverIndexed(path);
  const changes = listed.filter(({ path }) => !isNeverEntered(path));
  const ids = changes.flatMap(({ path, oldId, newId }) => (isReadable(path) ? [oldId, newId] : []));
  const objects = await readObjects(
    root,
    ids.filter((id): id is string => id !== undefined && !NO_OBJECT.test(id)),
  );
  const textOf = (path: string, bytes: Buffer | undefined): string | undefined =>
    bytes && contentOf(path, bytes, isCode(path)).text;
  return changes.map(({ path, oldPath, status, oldId = '', newId = '' }) => {
    if (!isReadable(path)) return { path, oldPath, status };
    const current = inWorkingTree && status !== 'deleted' ? readWorkingFile(root, path) : objects.get(newId);
    return { path, oldPath, status, before: textOf(oldPath, objects.get(oldId)), after: textOf(path, current) };
  });
}
