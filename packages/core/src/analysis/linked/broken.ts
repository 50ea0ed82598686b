// The lines in linked repositories that a diff has made wrong. The checks are the root's own, in a world that has both.

import type { BreakageElsewhere } from '../../api/types/links.js';
import { readProjectText } from '../../files/read.js';
import { placedIn } from '../../link/join/join.js';
import type { Placed } from '../../link/join/placed.js';
import { Flag } from '../../model/edges.js';
import { isMigrationPath } from '../../model/tables.js';
import { findBreakage } from '../broken/index.js';
import type { Prepared } from '../broken/prepare.js';
import type { Outside } from '../broken/state.js';
import type { FileChange } from '../diff/compare.js';
import { earlierVersions, overlaidSource } from '../diff/overlay.js';
import { lossesOf } from './earlier.js';
import { consumersOf, filesSeeing } from './imports.js';
import { joinedWorld } from './joined-world.js';
import { locate, MOUNT, mounted, nameOf } from './system.js';
import { sharersOf } from './tables.js';
import { type View, viewOf } from './view.js';
import { sendingsOf, wiringTies } from './wiring-ties.js';

/** The requests that the root surely served and no other repository has taken over, and the queries of a shared database. */
function statementsOutside(view: View, files: readonly FileChange[]): Placed[] {
  const { system } = view;
  const cut = new Set(
    lossesOf(view, files)
      .ties.filter(({ by, bits }) => by === 'route' && !(bits & Flag.possible))
      .map(({ user, path, line }) => `${user}${path}:${line}`),
  );
  // A route may have moved to another service.
  for (const other of cut.size > 0 ? system.all.slice(1) : [])
    for (const { user, path, line, bits } of wiringTies(view, other))
      if (!(bits & Flag.possible)) cut.delete(`${user}${path}:${line}`);
  const requests = (cut.size > 0 ? system.root.links : []).flatMap(({ to: client }) =>
    mounted(client, sendingsOf(view, client)).filter(
      ({ kind, file, line }) => kind === 'request' && cut.has(`${file}:${line}`),
    ),
  );
  const data = sharersOf(system).flatMap((sharer) => {
    const placed = view.statementsOf(sharer).flatMap(([file, own]) => placedIn(file, own));
    const isUse = (one: Placed): boolean =>
      one.kind === 'model' ||
      (one.kind === 'query' && !/^(create|alter)$/.test(one.access) && !isMigrationPath(one.file));
    return mounted(sharer, placed.filter(isUse));
  });
  return [...requests, ...data];
}

export function breakageAcross(view: View, files: readonly FileChange[], prepared: Prepared): BreakageElsewhere[] {
  const { system } = view;
  const { root } = system;
  if (files.every(({ cosmetic }) => cosmetic)) return [];
  const before = viewOf(system, { source: overlaidSource(root.snapshot, earlierVersions(files)) });
  // A module that is gone, or a package that has another name, is imported only as things were.
  const views = files.every(({ status, newFacts }) => status === 'modified' && newFacts?.symbols.length)
    ? [view]
    : [view, before];
  const users = views.flatMap((one) =>
    consumersOf(one, root).flatMap((user) => filesSeeing(one, user).map((path) => user.mount + path)),
  );
  const outside: Outside = {
    users: [...new Set(users)],
    statements: statementsOutside(view, files),
    has: (path) => locate(system, root, path)[0] !== root,
    world: (source) => joinedWorld(viewOf(system, { source }), root, system.all.slice(1)),
    text(path) {
      const [{ snapshot }, own] = locate(system, root, path);
      return readProjectText(snapshot.root, own);
    },
    body(path) {
      const [{ snapshot }, own] = locate(system, root, path);
      return snapshot.facts.body(snapshot.byPath.get(own)?.id);
    },
  };
  if (outside.users.length + outside.statements.length === 0) return [];
  const named = (_: string, position: string): string => `${nameOf(system.all[Number(position)] ?? root)}/`;
  return findBreakage(root.snapshot, files, prepared, outside).map(({ path: placed, reason, ...rest }) => {
    const [{ snapshot }, path] = locate(system, root, placed);
    return { repository: snapshot.root, path, ...rest, reason: reason.replace(new RegExp(MOUNT, 'g'), named) };
  });
}
