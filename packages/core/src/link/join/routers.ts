// Which ids mean one router, and what has been said of each.

import { RETURNED_TO } from '../../model/wiring.js';
import { pushTo } from '../../support/collections.js';

import type { Placed } from './placed.js';

export interface Routers {
  idOf(router: string): string;
  /** These take what `idOf` gives. */
  traitsOf(router: string): Placed<'router'>[];
  mountsOf(child: string): Placed<'mount'>[];
  middlewareOf(router: string): Placed<'middleware'>[];
}

/** The same router as the functions that made and returned it know it, innermost first. */
function innerIds(router: string): string[] {
  const calls = router.split(RETURNED_TO);
  return calls.slice(1).map((_, at) => calls.slice(0, at + 1).join(RETURNED_TO));
}

function aliasesIn(statements: readonly Placed[]): Routers['idOf'] {
  const next = new Map<string, string>();
  const idOf = (router: string): string => {
    let id = router;
    for (let further = next.get(id); further !== undefined; further = next.get(id)) id = further;
    return id;
  };
  const unite = (first: string, second: string): void => {
    const [one, other] = [idOf(first), idOf(second)];
    if (one !== other) next.set(one, other);
  };
  for (const statement of statements) if (statement.kind === 'same') unite(statement.router, statement.other);
  // `createApp()` returns the router that it has filled. `createRouter()` returns an empty one, which each caller fills.
  const filled = statements.flatMap((statement) => {
    if (statement.kind === 'route') return [statement.router];
    return statement.kind === 'mount' ? [statement.router, statement.child] : [];
  });
  const isFilled = new Set(filled.map(idOf));
  const named = statements.flatMap((statement) => ('router' in statement ? [statement.router] : []));
  const returned = [...new Set([...filled, ...named])].map((router) => ({
    router,
    inner: innerIds(router).find((id) => isFilled.has(idOf(id))),
  }));
  for (const { router, inner } of returned) if (inner) unite(router, inner);
  return idOf;
}

/** `isTest` says which files are tests. The middleware that those add is not the product's. */
export function routersIn(statements: readonly Placed[], isTest: (path: string) => boolean): Routers {
  const idOf = aliasesIn(statements);
  const traits = new Map<string, Placed<'router'>[]>();
  const mounts = new Map<string, Placed<'mount'>[]>();
  const middleware = new Map<string, Placed<'middleware'>[]>();
  const origins = new Map<string, Set<string>>();
  const note = (router: string): string => {
    const id = idOf(router);
    origins.set(id, new Set([...innerIds(router).map(idOf), ...(origins.get(id) ?? [id])]));
    return id;
  };
  for (const statement of statements) {
    if (!('router' in statement)) continue;
    const id = note(statement.router);
    if (statement.kind === 'router') pushTo(traits, id, statement);
    else if (statement.kind === 'mount') pushTo(mounts, note(statement.child), statement);
    else if (statement.kind === 'middleware' && !isTest(statement.file)) pushTo(middleware, id, statement);
  }

  // A function that is passed a router and adds middleware to it does so for the caller's routes too.
  for (const [router, added] of [...middleware].map(([id, list]) => [id, [...list]] as const)) {
    const passed = new Set([router]);
    for (const one of passed)
      for (const mount of mounts.get(one) ?? []) if (mount.isPassing) passed.add(idOf(mount.router));
    for (const outer of [...passed].slice(1)) for (const statement of added) pushTo(middleware, outer, statement);
  }

  const inherited = <Item>(said: Map<string, Item[]>, router: string): Item[] =>
    [...(origins.get(router) ?? [])].flatMap((id) => said.get(id) ?? []);
  return {
    idOf,
    traitsOf: (router) => inherited(traits, router),
    mountsOf: (child) => mounts.get(child) ?? [],
    middlewareOf: (router) => inherited(middleware, router),
  };
}
