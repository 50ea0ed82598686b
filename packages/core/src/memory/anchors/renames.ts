import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { splitFields } from '../../support/git.js';
import { readSetting, writeSetting } from '../records/records.js';
import type { Store } from '../records/store.js';
import type { Renames } from './follow.js';
import type { AskGit } from './history.js';
import type { Tree } from './tree.js';

const COMMITS_READ = 3000;
const NAME_STATUS = ['-M', '--name-status', '--diff-filter=ADR', '--no-ext-diff', '-z'];

/** What last became of each path that went: its new name, or null. */
type Fates = Map<string, string | null>;

/** The fates up to a commit, as the database keeps them. */
interface Committed {
  head: string;
  fates: [string, string | null][];
}

/** Applies `--name-status` output, oldest change first. */
function applyChanges(fates: Fates, output: Buffer): void {
  const fields = splitFields(output);
  for (let index = 0; index < fields.length; ) {
    const change = fields[index++]?.trim() ?? '';
    const path = fields[index++] ?? '';
    const renamed = change.startsWith('R') ? fields[index++] : undefined;
    if (change !== 'A') fates.set(path, renamed ?? null);
    // A file that takes the name of an earlier one does not share its fate.
    if (change !== 'D') fates.delete(renamed ?? path);
  }
}

/** History is read once and kept in the database; after that, only the commits that are new. */
async function readCommitted(git: AskGit, known: Committed, head: string): Promise<Committed> {
  if (known.head === head) return known;
  const range = [head, ...(known.head ? [`^${known.head}`] : [])];
  const options = [
    '--ignore-missing',
    '--topo-order',
    '--reverse',
    '--no-show-signature',
    '--format=',
    `-n${COMMITS_READ}`,
  ];
  const log = await git(['log', ...options, ...NAME_STATUS, ...range, '--']);
  if (!log) return known;
  const fates = new Map(known.fates);
  applyChanges(fates, log);
  return { head, fates: [...fates] };
}

/** Git sees a rename only between tracked files, so the new ones are listed in a copy of its index. */
async function addUncommittedFates(git: AskGit, fates: Fates, index: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'cograph-index-'));
  try {
    const environment = { GIT_INDEX_FILE: join(folder, 'index') };
    if (existsSync(index)) copyFileSync(index, environment.GIT_INDEX_FILE);
    // Writing an index would run the project's `post-index-change` hook.
    const settings = ['-c', 'core.splitIndex=false', '-c', `core.hooksPath=${devNull}`];
    // A nested repository that has no commit yet is an error, which must not stop the rest.
    await git([...settings, 'add', '--intent-to-add', '--ignore-removal', '--ignore-errors', '.'], environment);
    const changes = await git([...settings, 'diff', ...NAME_STATUS, 'HEAD', '--'], environment);
    if (changes) applyChanges(fates, changes);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The last name that a path is known by. Null if it was deleted. */
function lastName(fates: Fates, path: string): string | null {
  const seen = new Set<string>();
  let name: string | null = path;
  while (name !== null && fates.has(name) && !seen.has(name)) {
    seen.add(name);
    name = fates.get(name) ?? null;
  }
  return name;
}

async function askFates(
  git: AskGit,
  tree: Tree,
  known: Committed,
  gone: string[],
): Promise<{ committed: Committed; fates: Fates }> {
  const facts = await git(['rev-parse', 'HEAD', '--git-path', 'index']);
  if (!facts) return { committed: known, fates: new Map() };
  const [head = '', index = ''] = facts.toString().split(/\r?\n/);
  const committed = await readCommitted(git, known, head);
  const fates = new Map(committed.fates);
  const isUnexplained = (name: string | null): boolean => name !== null && !tree.exists(name);
  // A file that is gone from disk but still in HEAD went in an uncommitted change, whatever was recorded of it on
  // another branch.
  const isInHead = async (): Promise<boolean> => (await git(['ls-tree', head, '--', ...gone]))?.length !== 0;
  if (gone.some((path) => isUnexplained(lastName(fates, path))) || (await isInHead())) {
    await addUncommittedFates(git, fates, resolve(tree.top, index));
  }
  return { committed, fates };
}

/** What git makes of files that are gone. Outside git, and for any other path, it finds nothing. */
export function findRenames(store: Store, tree: Tree, gone: string[]): Renames {
  if (gone.length === 0 || !store.location.inGit) return () => undefined;
  const known: Committed = JSON.parse(store.read(({ db }) => readSetting(db, 'renames')) ?? '{"head":"","fates":[]}');
  const { committed, fates } = tree.history.answer(tree.top, `fates of ${JSON.stringify(gone.toSorted())}`, (git) =>
    askFates(git, tree, known, gone),
  );
  if (committed.head !== known.head) store.keep(({ db }) => writeSetting(db, 'renames', JSON.stringify(committed)));
  const asked = new Set(gone);
  return (path) => (asked.has(path) ? (lastName(fates, path) ?? undefined) : undefined);
}
