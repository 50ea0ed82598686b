// A symbol that was edited as it moved or took a new name, found through the change that took it from its file.
import { decodeText } from '../../files/decode.js';
import { gitOutput } from '../store/git.js';
import { readSetting, writeSetting } from '../store/records.js';
import type { Store } from '../store/store.js';
import { placeText, type Sighting } from './records.js';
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
const gitText = (top: string, args: string[]): string => gitOutput(top, args)?.toString() ?? '';
const changesIn = (top: string, ...range: string[]): Hunk[] =>
  hunksOf(gitText(top, [...DIFF, ...NO_HELPERS, ...range, '--']));

function textAt(top: string, commit: string, path: string): string {
  const bytes = gitOutput(top, ['cat-file', 'blob', `${commit}:${path}`]);
  return (bytes && decodeText(bytes)) ?? '';
}

/** A member leaves with its own name or with that of its class. */
function searchHistory(top: string, head: string, { path, symbol = '' }: Sighting): Verdict {
  const parts = symbol.split('.');
  const pickaxe = ['--pickaxe-regex', `-S${parts.map((part) => part.replace(/[^\p{L}\p{N}_]/gu, '.')).join('|')}`];
  const search = ['--literal-pathspecs', 'log', '-1', '--no-show-signature', '--format=%H %P', ...NO_HELPERS];
  const [commit, before] = gitText(top, [...search, ...pickaxe, head, '--', path]).split(/\s/);
  if (!commit || !before) return { head };
  const names = replacementsOf(changesIn(top, ...pickaxe, before, commit), path, ownName(symbol));
  const after = textAt(top, commit, path);
  return { departure: { before, names }, ...(parts.every((part) => mentions(after, part)) && { head }) };
}

/** Symbols that the name, or a rewritten use of it, now leads to. */
function candidatesOf(tree: Tree, past: Sighting, { names }: Departure): Sighting[] {
  const { path, symbol, uniqueName, tokens = 0 } = past;
  const namesakes = tree
    .withOwnName(ownName(symbol))
    .filter((now) => (now.symbol === symbol ? uniqueName : now.path === path));
  return [...namesakes, ...names.flatMap((name) => tree.withOwnName(name))].filter(
    ({ tokens: size = 0 }) => size <= tokens * GROWTH && size >= tokens / GROWTH,
  );
}

/** Its code is much like the old, and did not already stand beside it. */
function isSuccessor(tree: Tree, past: Sighting, now: Sighting, { before }: Departure): boolean {
  const [code, name, home] = [tree.sourceOf(now), ownName(now.symbol), textAt(tree.top, before, past.path)];
  if (likeness(code, name, home, ownName(past.symbol)) < LIKE) return false;
  const earlier = now.path === past.path ? home : textAt(tree.top, before, now.path);
  if (now.symbol?.split('.').some((part) => !mentions(earlier, part))) return true;
  return now.path !== past.path && likeness(code, name, earlier, name) < UNLIKE;
}

/** For each of these lost symbols, by place: the one symbol that git shows to have taken over from it. */
export function findSuccessors(store: Store, tree: Tree, lost: Sighting[]): Map<string, Sighting> {
  const successors = new Map<string, Sighting>();
  const telling = lost.filter(
    ({ path, symbol, tokens = 0 }) => symbol && tokens >= LEAST_TOKENS && !tree.isOutsideRoot(path),
  );
  const head = telling.length > 0 && store.location.inGit && gitText(tree.top, ['rev-parse', 'HEAD']).trim();
  if (!head) return successors;
  const uncommitted = changesIn(tree.top, '--no-renames', 'HEAD');
  const known: Record<string, Verdict> = JSON.parse(store.read(({ db }) => readSetting(db, 'departures')) ?? '{}');
  let searches = 0;

  const departureOf = (past: Sighting): Departure | undefined => {
    const [place, parts] = [placeText(past), past.symbol?.split('.') ?? []];
    const isUncommitted = uncommitted.some(
      ({ path, removed }) => path === past.path && parts.some((part) => mentions(removed.join('\n'), part)),
    );
    if (isUncommitted) return { before: head, names: replacementsOf(uncommitted, past.path, ownName(past.symbol)) };
    const isKnown = known[place] && (known[place].head ?? head) === head;
    if (!isKnown && searches++ < SEARCHES_PER_READ) known[place] = searchHistory(tree.top, head, past);
    return known[place]?.departure;
  };

  for (const past of new Map(telling.map((sighting) => [placeText(sighting), sighting])).values()) {
    const departure = departureOf(past);
    const [heir, rival] = departure
      ? candidatesOf(tree, past, departure).filter((now) => isSuccessor(tree, past, now, departure))
      : [];
    if (heir && !rival) successors.set(placeText(past), heir);
  }
  if (searches > 0) store.keep(({ db }) => writeSetting(db, 'departures', JSON.stringify(known)));
  return successors;
}
