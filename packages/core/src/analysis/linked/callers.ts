// The lines in linked repositories that call a target, or use it as a value.

import type { Callers } from '../../api/types/impact.js';
import type { Target } from '../../index/targets.js';
import { Edge, Flag, KIND_MASK, kindSet } from '../../model/edges.js';
import { resolveRoutes } from '../../search/routes/targets.js';
import { calleesOf, doubtsAboutCallers } from '../impact/callers.js';
import { withSource } from '../overview/lines.js';
import { isFunction } from '../reach/members.js';
import { completenessOf } from '../unknowns/completeness.js';
import { lostLinksOf, settlerOf, unseenUsers } from './doubts.js';
import { describeRepositories } from './impact.js';
import { bestOf, inOrder, lineKey, placeOfTie } from './places.js';
import type { Tie } from './tie.js';
import { usersIn } from './users.js';
import type { View } from './view.js';

const USES = kindSet('calls', 'references', 'extends', 'implements', 'overrides', 'requests', 'links', 'registers');

/** `route` is the target as it was written, if that names a route. */
export function callersAcross(
  view: View,
  target: Target,
  { route, source }: { route?: string; source?: boolean },
): Pick<Callers, 'elsewhere' | 'linked' | 'complete' | 'unknowns'> {
  const { system } = view;
  const { root } = system;
  const { snapshot } = root;
  const graph = snapshot.graph();
  const users = usersIn(view, root);
  const labels =
    route === undefined ? undefined : resolveRoutes(snapshot, route).map(({ method, path }) => `${method} ${path}`);
  // A handler without a symbol is its file.
  const files =
    target.kind === 'file' ? [target.file.id] : target.kind === 'folder' ? target.files.map(({ id }) => id) : [];
  const callees = calleesOf(snapshot, target);
  const tiesTo = (node: number): Tie[] => {
    const isUse = ({ bits }: Tie): boolean =>
      USES.has(bits) && !(bits & Flag.eager) && !(bits & Flag.typeOnly && isFunction(snapshot, node));
    const overriders = graph.overriders(node).flatMap((other) => users.byNode.get(other) ?? []);
    return [...users.of(node), ...overriders, ...users.byName(node, target.kind === 'symbol')].filter(isUse);
  };
  const ties = [...callees.flatMap(tiesTo), ...files.flatMap(users.of).filter(({ by }) => by !== 'package')]
    .filter(({ by, label = '' }) => !labels || (by === 'route' ? labels.includes(label) : target.kind === 'symbol'))
    .sort((a, b) => Number((b.bits & KIND_MASK) === Edge.calls) - Number((a.bits & KIND_MASK) === Edge.calls));
  const found = ties.map((tie) =>
    placeOfTie(system, tie, {
      depth: 1,
      isPossible: (tie.bits & Flag.possible) !== 0,
      isTypeOnly: (tie.bits & Flag.typeOnly) !== 0,
    }),
  );
  const places = bestOf(found, lineKey);
  const shown = source
    ? system.all.flatMap((one) =>
        withSource(
          one.snapshot,
          places.filter(({ repository }) => repository === one.snapshot.root),
        ),
      )
    : places;
  const paths = [...new Set([...callees, ...files].map((node) => snapshot.file(graph.fileOf(node)).path))];
  const own = doubtsAboutCallers(snapshot, target, settlerOf(root, users, [...callees, ...files]));
  const hiding = [...lostLinksOf(root), ...own.hiding, ...unseenUsers(view, root, paths, users)];
  return {
    elsewhere: inOrder(shown),
    linked: describeRepositories(view, places, places, ties),
    ...completenessOf({ ...own, hiding }),
  };
}
