// From routers, mounts and routes to whole paths.

import type { SymbolRef } from '../../model/traced.js';
import type { RouteKey, Statement } from '../../model/wiring.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { joinPaths, plainPath } from './paths.js';

export type Placed<Kind extends Statement['kind'] = Statement['kind']> = Extract<Statement, { kind: Kind }> & {
  file: string;
};

export interface Route extends RouteKey {
  statement: Placed<'route'>;
  /** With its namespaces, joined by `:`. */
  name?: string;
  /** It hangs on an application, so nothing is missing from the start of its path. */
  isWhole: boolean;
  middleware: SymbolRef[];
}

/** One of the places where a router's routes are served. */
interface Position {
  prefix: string;
  /** The router's own prefix is not added to it. */
  replacesPrefix?: boolean;
  namespaces: string[];
  isWhole: boolean;
  middleware: { below: string; code: SymbolRef[] }[];
}

const MAX_POSITIONS = 32;
const TOP: Position = { prefix: '', namespaces: [], isWhole: false, middleware: [] };

function aliasesIn(statements: readonly Placed[]): (router: string) => string {
  const next = new Map<string, string>();
  const idOf = (router: string): string => {
    let id = router;
    for (let further = next.get(id); further !== undefined; further = next.get(id)) id = further;
    return id;
  };
  for (const statement of statements) {
    if (statement.kind !== 'same') continue;
    const [one, other] = [idOf(statement.router), idOf(statement.other)];
    if (one !== other) next.set(one, other);
  }
  return idOf;
}

/** `isTest` says which files are tests. What those mount is not where the product serves it. */
export function routesOf(statements: readonly Placed[], isTest: (path: string) => boolean): Route[] {
  const idOf = aliasesIn(statements);
  const own = new Map<string, Placed<'router'>[]>();
  const mounts = new Map<string, Placed<'mount'>[]>();
  const middleware = new Map<string, Placed<'middleware'>[]>();
  for (const statement of statements) {
    if (statement.kind === 'router') pushTo(own, idOf(statement.router), statement);
    else if (statement.kind === 'mount') pushTo(mounts, idOf(statement.child), statement);
    else if (statement.kind === 'middleware' && !isTest(statement.file))
      pushTo(middleware, idOf(statement.router), statement);
  }

  // A function that is passed a router and adds middleware to it does so for the caller's routes too.
  for (const [router, added] of [...middleware].map(([id, list]) => [id, [...list]] as const)) {
    const passed = new Set([router]);
    for (const one of passed)
      for (const mount of mounts.get(one) ?? []) if (mount.isPassing) passed.add(idOf(mount.router));
    for (const outer of [...passed].slice(1)) for (const statement of added) pushTo(middleware, outer, statement);
  }

  const known = new Map<string, Position[]>();
  const outerPositions = (router: string): Position[] => {
    const all = (mounts.get(router) ?? []).filter((mount) => idOf(mount.router) !== router);
    const product = all.filter(({ file }) => !isTest(file));
    return (product.length > 0 ? product : all).flatMap(({ router: parent, prefixes, namespace, replacesPrefix }) =>
      positionsOf(idOf(parent)).flatMap((outer) =>
        prefixes.map((prefix) => ({
          ...outer,
          replacesPrefix,
          prefix: joinPaths(outer.prefix, plainPath(prefix)),
          namespaces: namespace ? [...outer.namespaces, namespace] : outer.namespaces,
        })),
      ),
    );
  };
  function positionsOf(router: string): Position[] {
    if (known.has(router)) return known.get(router) ?? [];
    // A router that is mounted on itself, by any way, adds no position by that.
    known.set(router, []);
    const traits = own.get(router) ?? [];
    const outer = outerPositions(router);
    const starts = outer.length > 0 ? outer : [{ ...TOP, isWhole: traits.some(({ isApp }) => isApp) }];
    const prefixes = traits.find((trait) => trait.prefixes.some(Boolean))?.prefixes ?? [''];
    const positions = starts.flatMap((start) =>
      prefixes.map((written): Position => {
        const prefix = joinPaths(start.prefix, start.replacesPrefix ? '' : plainPath(written));
        const added = (middleware.get(router) ?? []).flatMap((one) =>
          one.prefixes.map((below) => ({ below: joinPaths(prefix, plainPath(below)), code: one.middleware })),
        );
        return { ...start, prefix, middleware: [...start.middleware, ...added] };
      }),
    );
    const distinct = new Map<string, Position>();
    for (const position of positions)
      getOrCreate(distinct, `${position.prefix} ${position.namespaces}`, () => position);
    known.set(router, [...distinct.values()].slice(0, MAX_POSITIONS));
    return known.get(router) ?? [];
  }

  return statements.flatMap((statement) => {
    if (statement.kind !== 'route') return [];
    const { methods, paths, keepsSlash, handler } = statement;
    return positionsOf(idOf(statement.router)).flatMap(({ prefix, namespaces, isWhole, middleware: ahead }) =>
      paths.flatMap((pattern) => {
        // Go writes `GET /users`, which a wrapper's callers pass as one string.
        const [, own, written = pattern] = /^([A-Z]+) +(\/.*)/.exec(pattern) ?? [];
        const path = joinPaths(prefix, plainPath(written), keepsSlash);
        const code = ahead.flatMap(({ below, code }) => (isBelow(path, below) ? code : []));
        const name = statement.name && [...namespaces, statement.name].join(':');
        const shared = { path, handler, statement, name, isWhole, middleware: [...code, ...statement.middleware] };
        return (methods.length > 0 ? methods : [own ?? 'ANY']).map((method) => ({
          ...shared,
          method: method === 'ALL' ? 'ANY' : method,
        }));
      }),
    );
  });
}

function isBelow(path: string, prefix: string): boolean {
  const segments = path.split('/');
  const wanted = prefix.replace(/\/?\{\w+\*\}.*|\/$/, '').split('/');
  return wanted.every(
    (segment, at) => segment === segments[at] || segment.includes('{') || segments[at]?.includes('{'),
  );
}
