// A change, with all that linked repositories add to its answer.

import type { BreakageElsewhere, Elsewhere, ReachedRepository } from '../../api/types/links.js';
import type { Place } from '../../api/types/notes.js';
import { isInside } from '../../files/paths.js';
import { notesOfLinked } from '../../memory/linked-notes.js';
import { condense, tableGaps } from '../data/unknowns.js';
import type { FileChange } from '../diff/compare.js';
import type { Change } from '../impact/change.js';
import { isInert } from '../tests/governed.js';
import { doubtsWithin, lostLinksOf, settlerOf, unknownsFromRoot, unseenUsers } from './doubts.js';
import { lossesOf } from './earlier.js';
import { packageImports } from './imports.js';
import { bestOf, fileKey, inOrder, lineKey } from './places.js';
import { withClients } from './routes.js';
import { isTestAt, type Repository } from './system.js';
import { changesOfSharers, isTouchedElsewhere } from './tables.js';
import type { Tie } from './tie.js';
import { versionNotices } from './versions.js';
import type { View } from './view.js';
import { type Walked, walkAcross } from './walk.js';

/** Each line at which the change enters, and one line of each further file. */
function placesOf(
  { all }: View['system'],
  { entries, further }: Walked,
  broken: readonly BreakageElsewhere[],
): Elsewhere[] {
  const lines = new Map(bestOf(entries, lineKey).map((place) => [lineKey(place), place]));
  const best = new Set(bestOf([...lines.values(), ...further], fileKey));
  const entered = new Set([...lines.values()].map((place) => `${fileKey(place)} ${place.confidence}`));
  for (const place of further)
    if (best.has(place) && !entered.has(`${fileKey(place)} ${place.confidence}`)) lines.set(lineKey(place), place);
  const wrong = broken.map(({ reason, ...place }): Elsewhere => {
    const repository = all.find(({ snapshot }) => snapshot.root === place.repository) as Repository;
    const known = lines.get(lineKey(place));
    const usual = {
      depth: 1,
      isTest: isTestAt(repository, place.path),
      typeOnly: false,
      via: 'relies on what changed',
    };
    return { ...usual, ...known, ...place, confidence: 'exact', broken: reason };
  });
  for (const place of wrong) lines.delete(lineKey(place));
  return inOrder([...wrong, ...lines.values()]);
}

/** For each repository that has one of `places`. `entries` are those whose notes are worth reading. */
export function describeRepositories(
  view: View,
  places: readonly Elsewhere[],
  entries: readonly Elsewhere[],
  crossed: readonly Tie[],
): ReachedRepository[] {
  return view.system.all.flatMap((repository) => {
    const { root } = repository.snapshot;
    const own = places.filter((place) => place.repository === root);
    if (own.length === 0) return [];
    const targets = new Set(
      crossed.flatMap(({ user, by, owner, to }) =>
        user === repository.mount && by === 'package' ? owner + to.path : [],
      ),
    );
    const imports = packageImports(view, repository).filter(({ publisher, package: { folder } }) =>
      [...targets].some((target) => target.startsWith(publisher) && isInside(target.slice(publisher.length), folder)),
    );
    const code = inOrder(entries.filter((place) => place.repository === root)).map(
      ({ path, symbol }): Place => (symbol ? { path, symbol } : { path }),
    );
    return {
      repository: root,
      files: new Set(own.map(({ path }) => path)).size,
      notices: versionNotices(view, repository, imports),
      memories: notesOfLinked(repository.snapshot, code, view.system),
    };
  });
}

export interface Made {
  files: readonly FileChange[];
  broken: readonly BreakageElsewhere[];
}

/** `made` is for a change that has been made, and so may have taken something away. */
export function followAcross(view: View, change: Change, made?: Made): Change {
  const { system } = view;
  const { root } = system;
  const isData = change.tables.length + change.columns.length > 0;
  if (!isData && change.paths.every(isInert)) return change;
  const losses = made ? lossesOf(view, made.files) : { ties: [], tables: [] };
  const shared = changesOfSharers(system, change, losses.tables);
  const walked = walkAcross(view, change, losses.ties, shared);
  const places = placesOf(system, walked, made?.broken ?? []);
  const nodesIn = (repository: Repository): number[] => [...(walked.reached.get(repository)?.keys() ?? [])];
  const pathsIn = (repository: Repository): string[] => {
    const { snapshot } = repository;
    return [...new Set(nodesIn(repository).map((node) => snapshot.file(snapshot.graph().fileOf(node)).path))];
  };
  const others = system.all.filter((one) => one !== root && nodesIn(one).length > 0);
  return {
    ...change,
    known: [...change.known, ...walked.returns],
    unknowns: [...[root, ...others].flatMap(lostLinksOf), ...change.unknowns],
    linked: {
      places,
      files: bestOf(places, fileKey),
      repositories: () => describeRepositories(view, places, walked.entries, walked.crossed),
      hiding: [
        ...unseenUsers(view, root, [...change.paths, ...pathsIn(root)], walked.usersOf(root)),
        ...[...shared.keys()].flatMap((one) => unknownsFromRoot(system, one, condense(tableGaps(one.snapshot)))),
        ...others.flatMap((one) => [
          ...unseenUsers(view, one, pathsIn(one), walked.usersOf(one)),
          ...doubtsWithin(system, one, walked.usersOf(one), nodesIn(one)),
        ]),
      ],
      settles: settlerOf(root, walked.usersOf(root), nodesIn(root)),
      touches: (table) => isTouchedElsewhere(system, table),
      withClients: (route) => withClients(view, route),
    },
  };
}
