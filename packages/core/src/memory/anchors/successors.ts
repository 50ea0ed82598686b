// A symbol that was edited as it moved or took a new name, found through the change that took it from its file.
import { decodeText } from '../../files/decode.js';
import { readSetting, writeSetting } from '../records/records.js';
import type { Store } from '../records/store.js';
import type { AskGit } from './history.js';
import { type CodeVersion, placeText } from './records.js';
import { type Hunk, hunksOf, likeness, mentions, replacementsOf } from './rewrites.js';
import type { Tree } from './tree.js';

/** Smaller bodies are alike by chance. */
const LEAST_TOKENS = 8;
const LIKE = 0.7;
const UNLIKE = 0.5;
const GROWTH = 1.5;

/** Each search of history starts git, so one read makes only so many. The next read goes on. */
const SEARCHES_PER_READ = 20;
const DIFF = ['-c', 'core.quotePath=false', 'diff', '-U0', '-M', '--no-prefix', '--no-color'];
const NO_HELPERS = ['--no-ext-diff', '--no-textconv'];

/** The change in which a name left its file. */
interface Departure {
  /** The commit before it. */
  before: string;
  /** What its users call it since. */
  names: string[];
}

/** What history says of a symbol. With a `head`, a later commit may say otherwise. */
interface Verdict {
  departure?: Departure;
  head?: string;
}

const ownName = (symbol = ''): string => symbol.slice(symbol.lastIndexOf('.') + 1);
const gitText = async (git: AskGit, args: string[]): Promise<string> => (await git(args))?.toString() ?? '';
const changesIn = async (git: AskGit, ...range: string[]): Promise<Hunk[]> =>
  hunksOf(await gitText(git, [...DIFF, ...NO_HELPERS, ...range, '--']));

/** A file at a commit, as git names it. */
const versionOf = (commit: string, path: string): string => `${commit}:${path}`;

async function textOf(git: AskGit, version: string): Promise<string> {
  const bytes = await git(['cat-file', 'blob', version]);
  return (bytes && decodeText(bytes)) ?? '';
}

async function textsOf(git: AskGit, versions: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const version of new Set(versions)) texts.set(version, await textOf(git, version));
  return texts;
}

/** Finds the commit that took the symbol's name out of its file. For `Cart.total`, the loss of either name counts. */
async function searchHistory(git: AskGit, head: string, { path, symbol = '' }: CodeVersion): Promise<Verdict> {
  const parts = symbol.split('.');
  const pickaxe = ['--pickaxe-regex', `-S${parts.map((part) => part.replace(/[^\p{L}\p{N}_]/gu, '.')).join('|')}`];
  const search = ['--literal-pathspecs', 'log', '-1', '--no-show-signature', '--format=%H %P', ...NO_HELPERS];
  const [commit, before] = (await gitText(git, [...search, ...pickaxe, head, '--', path])).split(/\s/);
  if (!commit || !before) return { head };
  const names = replacementsOf(await changesIn(git, ...pickaxe, before, commit), path, ownName(symbol));
  const after = await textOf(git, versionOf(commit, path));
  return { departure: { before, names }, ...(parts.every((part) => mentions(after, part)) && { head }) };
}

/** The departure of each lost symbol, and the verdicts that were not `known` before. Both go by place. */
async function askDepartures(
  git: AskGit,
  lost: Map<string, CodeVersion>,
  known: Record<string, Verdict>,
): Promise<{ departures: Map<string, Departure>; verdicts: Record<string, Verdict> }> {
  const departures = new Map<string, Departure>();
  const verdicts: Record<string, Verdict> = {};
  const head = (await gitText(git, ['rev-parse', 'HEAD'])).trim();
  if (!head) return { departures, verdicts };
  const uncommitted = await changesIn(git, '--no-renames', 'HEAD');
  let searches = 0;
  for (const [place, past] of lost) {
    const parts = past.symbol?.split('.') ?? [];
    const isUncommitted = uncommitted.some(
      ({ path, removed }) => path === past.path && parts.some((part) => mentions(removed.join('\n'), part)),
    );
    if (isUncommitted) {
      departures.set(place, { before: head, names: replacementsOf(uncommitted, past.path, ownName(past.symbol)) });
      continue;
    }
    const isKnown = known[place] && (known[place].head ?? head) === head;
    if (!isKnown && searches++ < SEARCHES_PER_READ) verdicts[place] = await searchHistory(git, head, past);
    const departure = (verdicts[place] ?? known[place])?.departure;
    if (departure) departures.set(place, departure);
  }
  return { departures, verdicts };
}

/** Symbols that the name, or a rewritten use of it, now leads to. */
function candidatesOf(tree: Tree, past: CodeVersion, { names }: Departure): CodeVersion[] {
  const { path, symbol, uniqueName, tokens = 0 } = past;
  const namesakes = tree
    .withOwnName(ownName(symbol))
    .filter((now) => (now.symbol === symbol ? uniqueName : now.path === path));
  return [...namesakes, ...names.flatMap((name) => tree.withOwnName(name))].filter(
    ({ tokens: size = 0 }) => size <= tokens * GROWTH && size >= tokens / GROWTH,
  );
}

/** Its code is much like the old, and did not already stand beside it. `textBefore` gives a file before the departure. */
function isSuccessor(tree: Tree, past: CodeVersion, now: CodeVersion, textBefore: (path: string) => string): boolean {
  const [code, name] = [tree.sourceOf(now), ownName(now.symbol)];
  if (likeness(code, name, textBefore(past.path), ownName(past.symbol)) < LIKE) return false;
  const earlier = textBefore(now.path);
  if (now.symbol?.split('.').some((part) => !mentions(earlier, part))) return true;
  return now.path !== past.path && likeness(code, name, earlier, name) < UNLIKE;
}

function departuresOf(store: Store, tree: Tree, lost: Map<string, CodeVersion>): Map<string, Departure> {
  const stored = store.read(({ db }) => readSetting(db, 'departures')) ?? '{}';
  const known: Record<string, Verdict> = JSON.parse(stored);
  const question = `departures of ${JSON.stringify([...lost.keys()].sort())}`;
  const { departures, verdicts } = tree.history.answer(tree.top, question, (git) => askDepartures(git, lost, known));
  const updated = JSON.stringify({ ...known, ...verdicts });
  if (updated !== stored) store.keep(({ db }) => writeSetting(db, 'departures', updated));
  return departures;
}

/** For each of these lost symbols, by place: the one symbol that git shows to have taken over from it. */
export function findSuccessors(store: Store, tree: Tree, lost: CodeVersion[]): Map<string, CodeVersion> {
  const successors = new Map<string, CodeVersion>();
  const telling = lost.filter(
    ({ path, symbol, tokens = 0 }) => symbol && tokens >= LEAST_TOKENS && !tree.isOutsideRoot(path),
  );
  if (telling.length === 0 || !store.location.inGit) return successors;
  const byPlace = new Map(telling.map((version) => [placeText(version), version]));
  const departures = departuresOf(store, tree, byPlace);
  const searches = [...byPlace].flatMap(([place, past]) => {
    const departure = departures.get(place);
    const candidates = departure ? candidatesOf(tree, past, departure) : [];
    return departure && candidates.length > 0 ? [{ past, before: departure.before, candidates }] : [];
  });
  if (searches.length === 0) return successors;

  const versions = searches.flatMap(({ past, before, candidates }) =>
    [past, ...candidates].map(({ path }) => versionOf(before, path)),
  );
  const texts = tree.history.answer(tree.top, `texts of ${JSON.stringify(versions)}`, (git) => textsOf(git, versions));
  for (const { past, before, candidates } of searches) {
    const textBefore = (path: string): string => texts.get(versionOf(before, path)) ?? '';
    const [heir, rival] = candidates.filter((now) => isSuccessor(tree, past, now, textBefore));
    if (heir && !rival) successors.set(placeText(past), heir);
  }
  return successors;
}
