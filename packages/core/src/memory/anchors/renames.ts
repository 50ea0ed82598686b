import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { splitFields } from '../../files/git.js';
import { gitOutput } from '../store/git.js';
import { readSetting, writeSetting } from '../store/records.js';
import type { Store } from '../store/store.js';
import type { Renames } from './follow.js';
import type { Tree } from './tree.js';

const COMMITS_READ = 3000;
const NAME_STATUS = ['-M', '--name-status', '--diff-filter=ADR', '--no-ext-diff', '-z'];

/** What last became of each path that went: its new name, or null. */
type Fates = Map<string, string | null>;

interface History {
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
function committedFates(store: Store, top: string, head: string): Fates {
  const known: History = JSON.parse(store.read(({ db }) => readSetting(db, 'renames')) ?? '{"head":"","fates":[]}');
  const fates = new Map(known.fates);
  if (known.head === head) return fates;
  const range = [head, ...(known.head ? [`^${known.head}`] : [])];
  const options = [
    '--ignore-missing',
    '--topo-order',
    '--reverse',
    '--no-show-signature',
    '--format=',
    `-n${COMMITS_READ}`,
  ];
  const log = gitOutput(top, ['log', ...options, ...NAME_STATUS, ...range, '--']);
  if (!log) return fates;
  applyChanges(fates, log);
  store.keep(({ db }) => writeSetting(db, 'renames', JSON.stringify({ head, fates: [...fates] })));
  return fates;
}

/** Git sees a rename only between tracked files, so the new ones are listed in a copy of its index. */
function addUncommittedFates(fates: Fates, top: string, index: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'cograph-index-'));
  try {
    const environment = { GIT_INDEX_FILE: join(folder, 'index') };
    if (existsSync(index)) copyFileSync(index, environment.GIT_INDEX_FILE);
    gitOutput(top, ['-c', 'core.splitIndex=false', 'add', '--intent-to-add', '--ignore-removal', '.'], environment);
    const changes = gitOutput(top, ['diff', ...NAME_STATUS, 'HEAD', '--'], environment);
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

/** What git makes of files that are gone. Outside git, and for any other path, it finds nothing. */
export function findRenames(store: Store, tree: Tree, gone: string[]): Renames {
  const asked = gone.length > 0 && store.location.inGit;
  const facts = asked ? gitOutput(tree.top, ['rev-parse', 'HEAD', '--git-path', 'index']) : undefined;
  if (!facts) return () => undefined;
  const [head = '', index = ''] = facts.toString().split(/\r?\n/);
  const fates = committedFates(store, tree.top, head);
  const isUnexplained = (name: string | null): boolean => name !== null && !tree.exists(name);
  // What is known of a file that this commit still has comes from another branch.
  const isInHead = (): boolean => gitOutput(tree.top, ['ls-tree', head, '--', ...gone])?.length !== 0;
  if (gone.some((path) => isUnexplained(lastName(fates, path))) || isInHead()) {
    addUncommittedFates(fates, tree.top, resolve(tree.top, index));
  }
  return (path) => (gone.includes(path) ? (lastName(fates, path) ?? undefined) : undefined);
}
