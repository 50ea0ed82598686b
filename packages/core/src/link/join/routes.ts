// From routers, mounts and routes to whole paths.

import type { SymbolRef } from '../../model/traced.js';
import type { RouteKey } from '../../model/wiring.js';
import { getOrCreate } from '../../support/collections.js';
import { joinPaths, plainPath } from './paths.js';
import type { Placed } from './placed.js';
import { routersIn } from './routers.js';

export interface Route extends RouteKey {
  statement: Placed<'route'>;
  /** With its namespaces, joined by `:`. */
  name?: string;
  /** It hangs on an application, so nothing is missing from the start of its path. */
  isWhole: boolean;
  ignoresCase?: boolean;
  middleware: SymbolRef[];
}

/** One of the places where a router's routes are served. */
interface Position {
  prefix: string;
  /** The router's own prefix is not added to it. */
  replacesPrefix?: boolean;
  namespaces: string[];
  isWhole: boolean;
  ignoresCase?: boolean;
  middleware: { below: string; code: SymbolRef[] }[];
}

const MAX_POSITIONS = 32;
const TOP: Position = { prefix: '', namespaces: [], isWhole: false, middleware: [] };

/** `isTest` says which files are tests. What those mount is not where the product serves it. */
export function routesOf(statements: readonly Placed[], isTest: (path: string) => boolean): Route[] {
  const { idOf, traitsOf, mountsOf, middlewareOf } = routersIn(statements, isTest);
  const known = new Map<string, Position[]>();
  const outerPositions = (router: string): Position[] => {
    const all = mountsOf(router).filter((mount) => idOf(mount.router) !== router);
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
    const traits = traitsOf(router);
    const outer = outerPositions(router);
    const app = traits.find(({ isApp }) => isApp);
    const starts = outer.length > 0 ? outer : [{ ...TOP, isWhole: app !== undefined, ignoresCase: app?.ignoresCase }];
    const prefixes = traits.find((trait) => trait.prefixes.some(Boolean))?.prefixes ?? [''];
    const positions = starts.flatMap((start) =>
      prefixes.map((written): Position => {
        const prefix = joinPaths(start.prefix, start.replacesPrefix ? '' : plainPath(written));
        const added = middlewareOf(router).flatMap((one) =>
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
    return positionsOf(idOf(statement.router)).flatMap(
      ({ prefix, namespaces, isWhole, ignoresCase, middleware: ahead }) =>
        paths.flatMap((pattern) => {
          // Go writes `GET /users`, which a wrapper's callers pass as one string.
          const [, own, written = pattern] = /^([A-Z]+) +(\/.*)/.exec(pattern) ?? [];
          const path = joinPaths(prefix, plainPath(written), keepsSlash);
          const code = ahead.flatMap(({ below, code }) => (isBelow(path, below) ? code : []));
          const name = statement.name && [...namespaces, statement.name].join(':');
          const shared = {
            path,
            handler,
            statement,
            name,
            isWhole,
            ignoresCase,
            middleware: [...code, ...statement.middleware],
          };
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
