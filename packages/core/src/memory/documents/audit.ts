// Which statements name code that is gone. A name that matches nothing is usually an example or a dependency's, so git is
// asked whether the project had it when the statement was written.
import type { CallOptions } from '../../api/types/calls.js';
import type { Anchor, MemoryAudit } from '../../api/types/notes.js';
import type { ReadIndex } from '../../index/snapshot.js';
import { pushTo } from '../../support/collections.js';
import { splitFields, tryGit } from '../../support/git.js';
import { isLiveCode } from './formats.js';
import { anchorOf, statementItem } from './items.js';
import { barePath } from './resolve.js';
import { type Statement, statementsIn } from './statements.js';
import { findSuspects, isAudited, type Suspect } from './suspects.js';

/** Git's output, which is empty when it has nothing to say, as outside a repository. */
type Ask = (args: string[], input?: string) => Promise<Buffer>;

/** How many commits are searched, besides HEAD: those with the most names to look for. */
const MAX_COMMITS = 20;

function grouped<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) pushTo(groups, keyOf(item), item);
  return groups;
}

async function withoutIgnored(ask: Ask, suspects: Suspect[]): Promise<Suspect[]> {
  // A rule such as `cache/` takes a path that is not there only if that ends in a slash.
  const paths = suspects.flatMap((suspect) => suspect.paths.flatMap((path) => [`${path}\0`, `${path}/\0`]));
  if (paths.length === 0) return suspects;
  const ignored = new Set(splitFields(await ask(['check-ignore', '--no-index', '-z', '--stdin'], paths.join(''))));
  return suspects.filter((suspect) => !suspect.paths.some((path) => ignored.has(path) || ignored.has(`${path}/`)));
}

/** The suspects by the commit that last wrote their line. */
async function byCommit(ask: Ask, suspects: Suspect[]): Promise<[string, Suspect[]][]> {
  const commits = new Map<string, Suspect[]>();
  for (const [path, some] of grouped(suspects, ({ statement }) => statement.source.path)) {
    const blame = (await ask(['blame', '--porcelain', '--no-textconv', '-w', '--', path])).toString();
    for (const [, commit = '', line] of blame.matchAll(/^(?!0{40})([\da-f]{40,64}) \d+ (\d+)/gm)) {
      for (const suspect of some) if (suspect.statement.source.line === Number(line)) pushTo(commits, commit, suspect);
    }
  }
  return [...commits].sort((a, b) => b[1].length - a[1].length).slice(0, MAX_COMMITS);
}

/** Where each of the suspects was in a commit, for those that were. */
async function placesIn(ask: Ask, commit: string, suspects: Suspect[]): Promise<[Suspect, string][]> {
  const words = [...new Set(suspects.flatMap(({ declaration }) => declaration?.word ?? []))];
  const search = ['grep', '-I', '-w', '-F', '-z', '--no-color', '--no-line-number', '--no-column', '--no-full-name'];
  const matches = words.length > 0 ? await ask([...search, '-f', '-', commit], words.join('\n')) : '';
  const lines = [...matches.toString().matchAll(/^[^:\n]+:([^\0\n]+)\0(.{0,300})/gm)];
  const wantsFiles = suspects.some(({ paths }) => paths.length > 0);
  const files = wantsFiles ? splitFields(await ask(['ls-tree', '-r', '-t', '-z', '--name-only', commit])) : [];
  return suspects.flatMap((suspect): [Suspect, string][] => {
    const { declaration, paths, name } = suspect;
    const ending = `/${barePath(name.text)}`;
    const endsSo = (file: string): boolean => file.endsWith(ending) || file.replace(/\.\w+$/, '').endsWith(ending);
    const path = declaration
      ? lines.find(([, file = '', line = '']) => isLiveCode(file) && declaration.line.test(line))?.[1]
      : (paths.find((meant) => files.includes(meant)) ?? files.find(endsSo));
    return path ? [[suspect, path]] : [];
  });
}

async function goneAmong(ask: Ask, all: Suspect[]): Promise<Map<Statement, Anchor[]>> {
  const suspects = await withoutIgnored(ask, all);
  const found = new Map<Suspect, Anchor>();
  const searches: [string, Suspect[]][] = [['HEAD', suspects], ...(await byCommit(ask, suspects))];
  for (const [commit, some] of searches) {
    const open = some.filter((suspect) => !found.has(suspect));
    for (const [suspect, path] of await placesIn(ask, commit, open)) {
      const place = { path, symbol: suspect.declaration && suspect.name.text };
      found.set(suspect, anchorOf(place, 'missing', `it is gone, and was there in ${commit.slice(0, 8)}`));
    }
  }
  const gone = new Map<Statement, Anchor[]>();
  for (const suspect of suspects) {
    const { statement, name, paths, isPlain } = suspect;
    const place = paths.length > 0 ? { path: barePath(name.text) } : { ...statement.places[0], symbol: name.text };
    const anchor = found.get(suspect) ?? (isPlain && anchorOf(place, 'missing', 'it is not in the working tree'));
    if (anchor) pushTo(gone, statement, anchor);
  }
  return gone;
}

export async function auditStatements(
  read: ReadIndex,
  warn: (message: string) => void,
  call?: CallOptions,
): Promise<MemoryAudit> {
  const { root, checked, suspects } = await read(
    (snapshot) => ({
      root: snapshot.root,
      checked: statementsIn(snapshot).filter(isAudited).length,
      suspects: findSuspects(snapshot),
    }),
    call,
  );
  let isObstructed = false;
  const ask: Ask = async (args, input) => {
    if (isObstructed) return Buffer.alloc(0);
    const { stdout, obstacle } = await tryGit(root, args, { input, signal: call?.signal });
    if (obstacle) warn(`Statements that name code which is gone may be missed. ${obstacle}`);
    isObstructed = obstacle !== undefined;
    return stdout;
  };
  const memories = [...(await goneAmong(ask, suspects))].map(([statement, missing]) => ({
    ...statementItem(statement, missing),
    reason: missing[0]?.reason ?? '',
  }));
  return { checked, memories };
}
