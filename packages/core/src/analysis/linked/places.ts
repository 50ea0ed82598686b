// Ties and arrivals as an answer lists them.

import type { Dependent } from '../../api/types/impact.js';
import type { Elsewhere } from '../../api/types/links.js';
import { EDGE_KINDS, Edge, Flag, KIND_MASK, STEP_VERBS } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { isTestAt, nameOf, type Repository, repositoryAt, type System } from './system.js';
import type { Tie } from './tie.js';

export interface Standing {
  depth: number;
  isPossible: boolean;
  isTypeOnly: boolean;
}

export const kindOf = ({ bits }: Tie): string => EDGE_KINDS[bits & KIND_MASK] as string;

function deedOf(system: System, tie: Tie, isLost: boolean): string {
  const { bits, to, by, label } = tie;
  const where = ` in ${nameOf(repositoryAt(system, tie.owner))}`;
  const code = to.symbol ? `${to.path}#${to.symbol}` : to.path;
  if (isLost) return `${by === 'package' ? 'was bound to' : 'relied on'} ${label ?? code}${where}`;
  const isPossible = (bits & Flag.possible) !== 0;
  if (by === 'queue') return `sends ${label}, which ${code}${where} ${isPossible ? 'may take' : 'takes'}`;
  const kind = kindOf(tie);
  const doubtful = kind === 'calls' ? 'may call' : kind === 'requests' ? 'may request' : 'may use';
  const verb = isPossible ? doubtful : (bits & KIND_MASK) === Edge.imports ? 'loads' : (STEP_VERBS[kind] ?? kind);
  return `${verb} ${label ?? code}${where}`;
}

export function placeOfTie(system: System, tie: Tie, standing: Standing, isLost = false): Elsewhere {
  const user = repositoryAt(system, tie.user);
  const { path, line, symbol } = tie;
  return {
    repository: user.snapshot.root,
    path,
    line,
    symbol,
    confidence: standing.isPossible ? 'possible' : 'exact',
    depth: standing.depth,
    isTest: isTestAt(user, path),
    typeOnly: standing.isTypeOnly,
    via: deedOf(system, tie, isLost),
  };
}

export function placeOfDependent({ snapshot }: Repository, dependent: Dependent): Elsewhere {
  const { path, step, confidence, depth, isTest, typeOnly, via } = dependent;
  const { line, symbol } = step;
  const deed = via.slice(symbol ? symbol.length + 1 : 0).replace(/ \(line \d+\)$/, '');
  return { repository: snapshot.root, path, line, symbol, confidence, depth, isTest, typeOnly, via: deed };
}

const weaknessOf = ({ confidence, typeOnly }: Elsewhere): number =>
  (confidence === 'possible' ? 2 : 0) + Number(typeOnly);

/** Of those with one key, the surest and then the nearest. */
export function bestOf(places: readonly Elsewhere[], keyOf: (place: Elsewhere) => string): Elsewhere[] {
  const best = new Map<string, Elsewhere>();
  for (const place of places) {
    const known = best.get(keyOf(place));
    if (!known || (weaknessOf(place) - weaknessOf(known) || place.depth - known.depth) < 0)
      best.set(keyOf(place), place);
  }
  return [...best.values()];
}

export const fileKey = ({ repository, path }: Pick<Elsewhere, 'repository' | 'path'>): string =>
  `${repository}\0${path}`;
export const lineKey = (place: Pick<Elsewhere, 'repository' | 'path' | 'line'>): string =>
  `${fileKey(place)}\0${place.line}`;

/** What is broken, then the product's certain places, each nearest first. */
export function inOrder(places: readonly Elsewhere[]): Elsewhere[] {
  const groupOf = ({ broken, confidence, isTest }: Elsewhere): number =>
    broken ? -1 : (confidence === 'possible' ? 2 : 0) + Number(isTest);
  return places.toSorted(
    (a, b) =>
      groupOf(a) - groupOf(b) ||
      a.depth - b.depth ||
      Number(a.typeOnly) - Number(b.typeOnly) ||
      compareText(fileKey(a), fileKey(b)) ||
      a.line - b.line,
  );
}
