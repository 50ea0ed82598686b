// The places that a diff has made wrong. Each check finds a fault after the change, and then that it was none before.

import type { Breakage } from '../../api/types/impact.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { readProjectText } from '../../files/read.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Declared } from '../../link/evaluate/values.js';
import { contentKeys, presenceKeys } from '../../link/lookups.js';
import type { Module } from '../../link/world.js';
import type { Expr } from '../../model/expr.js';
import { isMigrationPath } from '../../model/tables.js';
import { type SymbolRef, symbolKey } from '../../model/traced.js';
import { compareText } from '../../support/collections.js';
import type { FileChange } from '../diff/compare.js';
import { earlierVersions, type Overlay } from '../diff/overlay.js';
import { altersSetUp } from '../diff/rewiring.js';
import { anyArity, targetsOf } from './callees.js';
import { misfitUses } from './calls.js';
import type { Fault, Sides, User } from './check.js';
import { columnFields, goneColumns } from './columns.js';
import { builtOn, filesUsing, refOf } from './hierarchy.js';
import { flawedImplementations } from './implementations.js';
import { danglingImports } from './imports.js';
import { goneNames, unboundNames } from './names.js';
import type { Prepared } from './prepare.js';
import { unservedRequests } from './requests.js';
import { hasSyntaxError, type Outside, type Shared, type State, stateOf } from './state.js';
import { wiringOf } from './wiring.js';

export { prepareBreakage } from './prepare.js';

function sidesOf(
  snapshot: Snapshot,
  all: readonly FileChange[],
  { readers, unlike }: Prepared,
  outside?: Outside,
): Sides {
  const ignored = patternMatcher(snapshot.config.ignore);
  // A file that git has only stopped tracking is still there for the code that uses it.
  const isUntracked = ({ status, path }: FileChange): boolean =>
    status === 'deleted' && !snapshot.byPath.has(path) && readProjectText(snapshot.root, path) !== undefined;
  const inside = all.filter(({ path, unlisted }) => !path.startsWith('../') && !ignored(path) && !unlisted);
  const changes = inside.filter((change) => !isUntracked(change));
  const earlier: Overlay = new Map([...unlike, ...earlierVersions(inside)]);
  const later = new Map(earlier);
  for (const { oldPath } of changes) later.set(oldPath, undefined);
  for (const { path, status, after: text, newFacts: facts } of changes)
    if (status !== 'deleted') later.set(path, { text, facts });
  const shared: Shared = { snapshot, outside, readers, bodies: new Map(), contracts: new Map() };
  const real = changes.filter(({ cosmetic }) => !cosmetic);
  return {
    snapshot,
    outside,
    before: stateOf(shared, earlier),
    after: stateOf(shared, later),
    changes: real,
    lostFields: new Set(),
  };
}

/** The files whose names may be bound otherwise on either side than in the index. */
function filesRebound({ snapshot, before, after }: Sides): string[] {
  const keys = [before, after].flatMap(({ overlay }) =>
    [...overlay].flatMap(([path, version]) => {
      const id = snapshot.byPath.get(path)?.id;
      const comesOrGoes = (id === undefined) !== (version === undefined);
      return [
        ...(comesOrGoes ? presenceKeys(path) : []),
        ...contentKeys(path, version?.facts, snapshot.facts.surface(id)),
      ];
    }),
  );
  return snapshot.facts.filesAsking(new Set(keys)).map((id) => snapshot.file(id).path);
}

/** The symbols whose contracts differ, with those that take theirs from one of them: heirs, aliases, components. */
function alteredSymbols(sides: Sides): SymbolRef[] {
  const { before, after, changes } = sides;
  const termsOf = ({ contracts }: State, path: string, name: string): string => {
    const { signatures, types, aliases } = contracts(path) ?? {};
    return JSON.stringify([signatures?.get(name), types?.get(name), aliases?.get(name)], (key, value: unknown) =>
      key === 'line' ? undefined : value,
    );
  };
  const own = changes.flatMap(({ path, oldPath, newFacts }) =>
    (newFacts?.symbols ?? []).flatMap(({ name: symbol }) =>
      termsOf(before, oldPath, symbol) === termsOf(after, path, symbol) ? [] : [{ path, symbol }],
    ),
  );
  const named = (expr: Expr | undefined): Expr[] => {
    if (!expr || expr[0] === 'symbol' || expr[0] === 'member' || expr[0] === 'free') return expr ? [expr] : [];
    const parts =
      expr[0] === 'function' ? expr.slice(2) : /^(instance|all|either|applied)$/.test(expr[0]) ? expr.slice(1) : [];
    return (parts as Expr[]).flatMap(named);
  };
  const keys = new Set(own.map(symbolKey));
  return builtOn(sides, own, ({ module, symbol }: Declared) => {
    const parts = [...(symbol.bases ?? []), symbol.value, symbol.type].flatMap(named);
    // What a wrapper or an annotation passes on is not in the surface, but the symbol's code names it.
    const isWrapped =
      symbol.kind === 'variable' || (symbol.kind !== 'method' && !symbol.parent && after.overlay.has(module.path));
    const uses = isWrapped && keys.size > 0 ? (after.body(module.path)?.references ?? []) : [];
    return [
      ...parts,
      ...uses.flatMap(({ from, kind, target, typeOnly }) =>
        from === symbol.name && kind === 'references' && (typeOnly || symbol.kind === 'variable') ? [target] : [],
      ),
    ];
  });
}

function userAt({ before, after, changes }: Sides, { readers }: Prepared, path: string): User | undefined {
  const [module, body] = [after.world.module(path), after.body(path)];
  if (!module || !body || hasSyntaxError(body)) return undefined;
  const change = changes.find((one) => one.path === path);
  const earlier = before.world.module(path) ?? module;
  return { path, module, earlier, body, reader: readers.get(languageOf(path)), change };
}

function faultsIn(sides: Sides, user: User, altered: ReadonlySet<string>): Fault[] {
  const { before, after } = sides;
  const { path, module, earlier, body, change } = user;
  const keysOf = (state: State, home: Module, expr: Expr, isChained?: boolean): string[] =>
    targetsOf(state, home, expr, isChained).map((target) => symbolKey(refOf(target)));
  const isAltered = (expr: Expr, isChained?: boolean): boolean => {
    const now = keysOf(after, module, expr, isChained);
    return now.some((key) => altered.has(key)) || `${now}` !== `${keysOf(before, earlier, expr, isChained)}`;
  };
  const dangling = danglingImports(sides, user);
  const faults = [
    ...dangling,
    ...goneNames(sides, user).filter((one) => !dangling.some(({ line }) => line === one.line)),
  ];
  // Parsing is what costs, so a file is read only if it names something that may now ask more of it.
  const isConcerned = change || faults.length > 0 || body.references.some(({ target }) => isAltered(anyArity(target)));
  const contracts = isConcerned ? after.contracts(path) : undefined;
  if (!contracts) return faults;
  return [
    ...faults,
    ...unboundNames(sides, user, contracts),
    ...misfitUses(sides, user, contracts, (use) =>
      'callee' in use ? isAltered(use.callee, use.isChained) : isAltered(use.type),
    ),
    ...flawedImplementations(sides, user, contracts),
  ].filter(({ line }) => !contracts.excused.some(([first, last]) => first <= line && line <= last));
}

function symbolAt({ after }: Sides, path: string, line: number): string {
  const around = (after.body(path)?.symbols ?? []).filter(
    ({ startLine, endLine }) => startLine <= line && line <= endLine,
  );
  return around.sort((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine))[0]?.name ?? '';
}

/** Joining all routes and models twice is costly, and most diffs take away neither a route nor a column. */
function mayBeRewired({ snapshot, changes }: Sides, { unlike }: Prepared): boolean {
  const isSchema = ({ path }: FileChange): boolean => isMigrationPath(path) || Boolean(languageOf(path)?.definesTables);
  return unlike.size > 0 || changes.some(isSchema) || altersSetUp(snapshot, changes);
}

/** With `outside`, the places are those in linked repositories alone. */
export function findBreakage(
  snapshot: Snapshot,
  all: readonly FileChange[],
  prepared: Prepared,
  outside?: Outside,
): Breakage[] {
  const bare = sidesOf(snapshot, all, prepared, outside);
  if (bare.changes.length === 0) return [];
  const rebound = filesRebound(bare);
  const wiring = mayBeRewired(bare, prepared) ? wiringOf(bare, rebound) : undefined;
  const sides = wiring ? { ...bare, lostFields: columnFields(wiring) } : bare;
  const altered = alteredSymbols(sides);
  const keys = new Set(altered.map(symbolKey));
  const faults = (outside?.users ?? [...new Set([...rebound, ...filesUsing(sides, altered)])]).flatMap((path) => {
    const user = userAt(sides, prepared, path);
    return user ? faultsIn(sides, user, keys).map((fault) => ({ path, ...fault })) : [];
  });
  if (wiring) faults.push(...unservedRequests(sides, wiring), ...goneColumns(sides, wiring));
  const distinct = new Map(faults.map((fault) => [`${fault.path}:${fault.line} ${fault.reason}`, fault]));
  return [...distinct.values()]
    .filter(({ path }) => !outside || outside.has(path))
    .map(({ path, line, reason }) => ({ path, line, symbol: symbolAt(sides, path, line), reason }))
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason));
}
