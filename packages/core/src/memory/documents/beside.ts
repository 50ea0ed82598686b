// Chooses the statements that belong beside some code.
import type { Anchor, MemoryItem, Place } from '../../api/types/notes.js';
import { globMatcher } from '../../files/globs.js';
import { isInside } from '../../files/paths.js';
import { getOrCreate } from '../../support/collections.js';
import { overlapFinder } from '../anchors/overlap.js';
import type { Scope } from './formats.js';
import { anchorOf, STATEMENTS_SHOWN, statementItem } from './items.js';
import { isFileName } from './names.js';
import { barePath } from './resolve.js';
import type { Statement } from './statements.js';

/** How a statement bears on the code, closest first. From `heading` on, it is as true of much other code. */
const TIE = { named: 0, background: 1, heading: 2, glob: 3, folder: 4, scope: 5 } as const;
const BROAD_SHOWN = 3;
const PER_ADR = 2;

export interface Match {
  statement: Statement;
  tie: number;
  /** The index of the first place that it bears on. */
  rank: number;
  /** How deep the folder lies by which it does. */
  depth: number;
  missing: Anchor[];
}

const depthOf = (path: string | null | undefined): number => path?.split('/').length ?? 0;

/** A diff asks about what it deleted, and a statement that still names that is the one to see. */
function deletedAmong({ unresolved }: Statement, places: readonly Place[]): number {
  const names = unresolved.filter(({ kind, text, isMarked }) => kind === 'path' || (isMarked && /[A-Z_]/.test(text)));
  if (names.length === 0) return -1;
  const endings = names.flatMap(({ kind, text }) => (kind === 'path' && isFileName(text) ? `/${barePath(text)}` : []));
  return places.findIndex(
    ({ path, symbol, table }) =>
      !table && (names.some(({ text }) => text === symbol) || endings.some((ending) => `/${path}`.endsWith(ending))),
  );
}

/** Every statement that bears on the places, closest first. */
export function matchStatements(statements: readonly Statement[], places: readonly Place[]): Match[] {
  if (statements.length === 0 || places.length === 0) return [];
  const firstOverlap = overlapFinder(places, '');
  const scopeRanks = new Map<Scope, number>();
  const firstInScope = ({ folder, globs }: Scope): number => {
    const takes = globs.length > 0 ? globMatcher(globs) : (path: string): boolean => isInside(path, folder);
    return places.findIndex(({ path }) => path && takes(path));
  };
  const isFolder = ({ path, symbol, table }: Place): boolean =>
    !symbol && !table && !/\.\w+$/.test(path ?? '') && !places.some((place) => place.path === path);
  const matchesOf = (statement: Statement): Match[] => {
    const { places: named, under, scope, isBackground } = statement;
    const match = (tie: number, rank: number, depth = 0, missing: Anchor[] = []): Match[] =>
      rank >= 0 && rank < places.length ? [{ statement, tie, rank, depth, missing }] : [];
    const at = (place: Place, tie: number): Match[] => {
      const rank = firstOverlap(place);
      if (rank >= places.length || !isFolder(place)) return match(tie, rank);
      return isBackground ? [] : match(TIE.folder, rank, depthOf(place.path));
    };
    const ownTie = isBackground ? TIE.background : TIE.named;
    const deleted = deletedAmong(statement, places);
    const lost = places[deleted];
    // One that names a symbol or a file is about that, and not about all that its document covers.
    const isGeneral = named.length === 0 && under.length === 0;
    const scopeRank = scope && isGeneral ? getOrCreate(scopeRanks, scope, () => firstInScope(scope)) : -1;
    return [
      ...(lost ? match(ownTie, deleted, 0, [anchorOf(lost, 'missing', 'it is not in the working tree')]) : []),
      ...named.flatMap((place) => at(place, ownTie)),
      ...(isBackground ? [] : under.flatMap((place) => at(place, TIE.heading))),
      ...match(scope?.globs.length ? TIE.glob : TIE.scope, scopeRank, depthOf(scope?.folder)),
    ];
  };
  const closestFirst = (a: Match, b: Match): number =>
    a.tie - b.tie || a.rank - b.rank || b.depth - a.depth || a.statement.places.length - b.statement.places.length;
  return statements.flatMap((statement) => matchesOf(statement).sort(closestFirst)[0] ?? []).sort(closestFirst);
}

export interface BesideOptions {
  /** Leave out the statements that are about a whole folder or glob. */
  onlyNamed?: boolean;
}

/** The few that an answer shows. */
export function statementsAt(
  statements: readonly Statement[],
  places: readonly Place[],
  { onlyNamed }: BesideOptions = {},
): MemoryItem[] {
  const chosen: Match[] = [];
  for (const match of matchStatements(statements, places)) {
    const isBroad = match.tie >= TIE.heading;
    const broadCount = chosen.filter(({ tie }) => tie >= TIE.heading).length;
    if (chosen.length === STATEMENTS_SHOWN || (isBroad && (onlyNamed || broadCount === BROAD_SHOWN))) break;
    const { path, kind } = match.statement.source;
    const fromFile = chosen.filter(({ statement }) => statement.source.path === path).length;
    if (kind !== 'adr' || fromFile < PER_ADR) chosen.push(match);
  }
  return chosen.map(({ statement, missing }) => statementItem(statement, missing));
}
