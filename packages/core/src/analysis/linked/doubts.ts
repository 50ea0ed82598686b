// What other repositories leave unknown, and which of the root's own doubts they settle.

import type { Unknown } from '../../api/types/unknowns.js';
import { readProjectText } from '../../files/read.js';
import { Flag } from '../../model/edges.js';
import { clientlessOpenings } from '../openings/clientless.js';
import { openingsAt } from '../openings/find.js';
import type { Opening } from '../openings/opening.js';
import { containerOf, isAside } from '../openings/usage.js';
import { routesServedBy } from '../routes/routes.js';
import { findDoubts } from '../unknowns/completeness.js';
import { CODE_UNKNOWNS, sortUnknowns } from '../unknowns/stored.js';
import { unreadUsers } from '../unknowns/unread.js';
import { packageImports } from './imports.js';
import { nameOf, pathFromRoot, type Repository, type System } from './system.js';
import type { Tie } from './tie.js';
import type { Users } from './users.js';
import { packagesOf, packagingOf, type View } from './view.js';

export const unknownsFromRoot = (system: System, repository: Repository, unknowns: readonly Unknown[]): Unknown[] =>
  unknowns.map((unknown) => ({ ...unknown, path: pathFromRoot(system, repository, unknown.path) }));

export const lostLinksOf = ({ lostLinks }: Repository): Unknown[] => lostLinks.map(({ unknown }) => unknown);

const ASSET = /\/.*\.(s?css|less|svg|png|json|wasm)$/;

/** The places in linked repositories that may use these files of `owner` unseen. */
export function unseenUsers(view: View, owner: Repository, paths: readonly string[], users: Users): Unknown[] {
  const packagings = new Set(paths.map(packagingOf));
  const ties = [...users.byNode.values()].flat();
  return owner.links.flatMap(({ to: user }) => {
    const { snapshot } = user;
    const unbound = packageImports(view, user)
      .filter(({ publisher, isMissing, specifier }) => publisher === owner.mount && isMissing && !ASSET.test(specifier))
      .filter(({ path }) => packagings.has(packagingOf(path)))
      .map(({ path, line, specifier }): Unknown => {
        const reason = `imports '${specifier}', for which ${nameOf(owner)} has no source file: check what builds it`;
        return { path, line, code: 'unresolved_import', reason };
      });
    const mayImport = (path: string): boolean => {
      const packaging = packagingOf(path);
      const packages = packaging && packagings.has(packaging) ? packagesOf(view, owner, packaging) : [];
      const text = packages.length > 0 ? (readProjectText(snapshot.root, path) ?? '') : '';
      return packages.some(({ name }) => text.includes(name) || text.includes(name.replaceAll('-', '_')));
    };
    const unread = snapshot
      .get(CODE_UNKNOWNS)
      .filter(
        ({ code, scope, path }) => /^(syntax_error|skipped_file)$/.test(code) && scope !== 'file' && mayImport(path),
      );
    const parts = ties.some((tie) => tie.user === user.mount) ? unreadUsers(snapshot, paths) : [];
    return user === view.system.root
      ? []
      : unknownsFromRoot(view.system, user, [...sortUnknowns([...unbound, ...unread]), ...parts]);
  });
}

const SETTLED_BY: Partial<Record<Unknown['code'], Tie['by']>> = {
  route_without_client: 'route',
  handler_without_sender: 'queue',
  unimported_export: 'package',
  interface_only: 'package',
};

/** Tells the openings that only say that nothing is known to use some code, where another repository does. */
export function settlerOf(
  { snapshot }: Repository,
  users: Users,
  reached: Iterable<number>,
): (opening: Opening) => boolean {
  const graph = snapshot.graph();
  const used = [...new Set([...reached].flatMap((node) => [node, containerOf(snapshot, node) || node]))].flatMap(
    (node) => {
      const ways = new Set(users.of(node).flatMap(({ by, bits }) => (bits & Flag.typeOnly ? [] : by)));
      if (ways.size === 0) return [];
      const { startLine = 1, endLine = Number.POSITIVE_INFINITY } = snapshot.symbols.byId(node) ?? {};
      // Loading a file says nothing of who uses its exports.
      if (node === graph.fileOf(node)) ways.delete('package');
      return { ways, path: snapshot.file(graph.fileOf(node)).path, startLine, endLine };
    },
  );
  return ({ code, path, line, isUpstream, role }) => {
    // A task with a name of its own is open because another service may send it.
    const way = SETTLED_BY[code] ?? (code === 'foreign_decorator' && role === 'job' ? 'queue' : undefined);
    if (!way || (code === 'unimported_export' && role)) return false;
    // A change that reaches a route with a client has shown its effect there. See `clientlessOpenings`.
    const isAnywhere = way === 'route' && isUpstream;
    return used.some(
      (one) => one.ways.has(way) && (isAnywhere || (one.path === path && one.startLine <= line && line <= one.endLine)),
    );
  };
}

/** What may call the code that a change reaches in another repository, besides what the walk found. */
export function doubtsWithin(
  system: System,
  repository: Repository,
  users: Users,
  reached: readonly number[],
): Unknown[] {
  const { snapshot } = repository;
  const graph = snapshot.graph();
  const isSettled = settlerOf(repository, users, reached);
  // A client's method may bear a decorator for its documentation, and its callers are in plain sight.
  const loose = reached.filter((node) => users.of(node).length === 0);
  const lineOf = (node: number): number => (graph.containerEdge(node) < 0 ? 1 : graph.line(graph.containerEdge(node)));
  const openings = [
    ...openingsAt(snapshot, loose, [], lineOf),
    ...clientlessOpenings(snapshot, routesServedBy(snapshot, reached), []),
  ].filter((opening) => !isSettled(opening) && (opening.code !== 'unimported_export' || opening.role));
  const files = new Set(
    reached.map((node) => graph.fileOf(node)).filter((id) => !isAside(snapshot, snapshot.file(id).path)),
  );
  if (files.size === 0) return [];
  const { hiding } = findDoubts(snapshot, { origins: files, paths: [], unknowns: [] }, openings, []);
  return unknownsFromRoot(system, repository, hiding);
}
