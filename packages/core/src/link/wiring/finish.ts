// From drafts to statements, or back to drafts where a parameter still has a say.

import { folderOf } from '../../files/paths.js';
import { namesConstructor } from '../../model/semantics.js';
import type { CodePlace } from '../../model/sites.js';
import { HOLE, type SymbolRef, type Traced, UNTRACED } from '../../model/traced.js';
import { BASE_MARK, RETURNED_TO, type Statement } from '../../model/wiring.js';
import { firstDefined, getOrCreate } from '../../support/collections.js';
import { queriesOfTables } from './data.js';
import { declaredAt } from './declarations.js';
import { type Draft, holesOfUrl, MAX_DEPTH, MAX_DRAFTS, rootOf } from './drafts.js';
import { optionsOf, settle, type Tracing } from './settle.js';
import { reduced, spellingsOf, textsOf } from './spellings.js';
import { type Code, codeOf } from './tracer.js';

export interface Finishing {
  tracing: Tracing;
  isTest: boolean;
  statements: Statement[];
  /** By function, then by the draft's text. */
  wrappers: Map<string, Map<string, Draft>>;
  /** The ids of the functions that this file calls. */
  called: Set<string>;
  /** Whether a function that is written as an argument comes back from that call, as from `useCallback`. */
  isGivenBack(id: string): boolean;
  /** The code that has been set up as a handler, with the place that does so. */
  registered: [CodePlace, SymbolRef][];
}

function keep({ wrappers }: Finishing, owner: string, draft: Draft): void {
  const drafts = getOrCreate(wrappers, owner, () => new Map<string, Draft>());
  const key = JSON.stringify({ ...draft, depth: 0 });
  const isBetter = draft.depth < (drafts.get(key)?.depth ?? MAX_DEPTH);
  if (isBetter && (drafts.has(key) || drafts.size < MAX_DRAFTS)) drafts.set(key, draft);
}

/** The function of this file whose callers fill a hole. Nobody calls a callback or a constructor where it could be seen. */
function ownerOf(
  { tracing: { linking }, isGivenBack }: Finishing,
  hole: Traced,
  { from }: CodePlace,
): string | undefined {
  const { module, semantics } = linking;
  const root = rootOf(hole);
  const owner = root === 'this' ? `${module.path}#${from}` : root?.owner;
  const isCallable =
    owner?.startsWith(`${module.path}#`) &&
    (!owner.endsWith('^') || isGivenBack(owner)) &&
    !namesConstructor(semantics, owner);
  return isCallable ? owner : undefined;
}

const allHoles = (value: Traced): Traced[] =>
  spellingsOf(value).flatMap((parts) => parts.filter((part) => typeof part !== 'string'));

/** A runner fills the parameters of a test or a fixture, and no call shows it. */
function mayBeTest({ tracing: { linking, tracer } }: Finishing, id: string): boolean {
  const { path } = linking.module;
  const symbol = id.slice(path.length + 1);
  return (
    /^(test|fuzz)|~/i.test(symbol.slice(symbol.lastIndexOf('.') + 1)) ||
    tracer.decoratorsOf({ path, symbol }).length > 0
  );
}

/** Keeps a draft for the callers, if a hole is theirs to fill. True if that leaves nothing to say here. */
function passOn(finishing: Finishing, place: CodePlace, draft: Draft, holes: readonly Traced[]): boolean {
  const byParameter = holes.filter((hole) => rootOf(hole) !== 'this').reverse();
  const owner = firstDefined(byParameter, (hole) => ownerOf(finishing, hole, place));
  const heirsOwner = owner ?? firstDefined(holes, (hole) => ownerOf(finishing, hole, place));
  if (heirsOwner) keep(finishing, heirsOwner, draft);
  return owner !== undefined && (!finishing.isTest || finishing.called.has(owner) || !mayBeTest(finishing, owner));
}

/** The ids of the routers that a value may be. For a parameter, the callers' arguments are tied to its id. */
export function routerIds(finishing: Finishing, router: Traced, role: 'parent' | 'child'): string[] {
  const { tracing } = finishing;
  const idsOf = (value: Traced): string[] => {
    switch (value.kind) {
      case 'text':
        return [value.value];
      case 'call':
        return [[value.id, ...(value.returnedTo ?? [])].join(RETURNED_TO)];
      case 'symbol':
        return [`${value.path}#${value.symbol}`];
      case 'first':
        return value.parts.flatMap(optionsOf).flatMap(idsOf);
      case 'parameter': {
        const id = parameterRouter(value.owner, value.position);
        const passed = { ...value, type: UNTRACED, fallback: UNTRACED };
        if (!value.owner.endsWith('^')) keep(finishing, value.owner, { kind: role, values: [passed], id, depth: 0 });
        return [id];
      }
      // A field that is set where it cannot be traced is at least the same one throughout its package.
      case 'member':
        return [`${folderOf(tracing.linking.module.path)} field ${value.name}`];
      case 'this':
        return [`${value.path}#${value.symbol}`];
      default:
        return [];
    }
  };
  return optionsOf(settle(tracing, router)).flatMap(idsOf);
}

export const parameterRouter = (owner: string, position: number): string => `${owner} parameter ${position}`;

function methodsOf(method: Traced): string[] {
  return [
    ...new Set(
      textsOf(method)
        .filter((text) => text && !text.includes(HOLE))
        .map((text) => text.toUpperCase()),
    ),
  ];
}

const refOf = ({ path, symbol }: Code): SymbolRef => ({ path, symbol });

/** The innermost code is the handler, and what wraps it is middleware. Without any, the symbol at the place stands in. */
function handlerOf(
  finishing: Finishing,
  value: Traced,
  place: CodePlace,
): { handler: SymbolRef; isShared?: true; holder?: string; around: SymbolRef[] } {
  const { tracing, registered } = finishing;
  const code = codeOf(tracing, value);
  const last = code.at(-1) ?? { path: tracing.linking.module.path, symbol: place.from, isInline: true };
  if (!last.isInline) registered.push([place, refOf(last)]);
  const around = code.slice(0, -1).filter(({ isInline }) => !isInline);
  return {
    handler: refOf(last),
    isShared: last.isInline || undefined,
    holder: declaredAt(tracing.linking, last)?.symbol.parent,
    around: around.map(refOf),
  };
}

/** A handler that is a parameter is waited for. Any other is reduced to its symbols, so that a draft stays small. */
function reducedCode(tracing: Tracing, value: Traced): Traced {
  const waiting = tracing.tracer.find(value, ({ kind }) => kind === 'parameter');
  const own = codeOf(tracing, value).map((code): Traced => ({ kind: 'symbol', ...refOf(code) }));
  return { kind: 'list', parts: [...own, ...waiting.map((parameter) => reduced(tracing, parameter))] };
}

/** A URL with a host of its own ignores the base. */
const withBaseJoined = (url: string): string =>
  url
    .split(BASE_MARK)
    .reduce((base, rest) => (/^\w+:\/\//.test(rest) ? rest : `${base.replace(/\/$/, '')}/${rest.replace(/^\//, '')}`));

function finishRequest(finishing: Finishing, place: CodePlace, draft: Draft & { kind: 'request' }): void {
  const [method, url] = draft.values.map((value) => reduced(finishing.tracing, value)) as [Traced, Traced];
  const inMethod = allHoles(method).filter((hole) => rootOf(hole) !== 'this');
  const inUrl = spellingsOf(url).flatMap(holesOfUrl);
  const urls = textsOf(url).map(withBaseJoined);
  const said = JSON.stringify([methodsOf(method), urls]);
  const isForHeirs = inMethod.length === 0 && inUrl.every((hole) => rootOf(hole) === 'this');
  const waiting: Draft = { ...draft, values: [method, url], said: isForHeirs ? said : draft.said };
  const isPassed = passOn(finishing, place, waiting, [...inMethod, ...inUrl]);
  // `fetch('/users', options)` is a client of that path whoever calls it, though only a caller knows by which method.
  if ((isPassed && inUrl.length > 0) || urls.length === 0 || said === draft.said) return;
  finishing.statements.push({
    kind: 'request',
    methods: isPassed ? [] : methodsOf(method),
    urls,
    ...draft.traits,
    ...place,
  });
}

function finishRoute(finishing: Finishing, place: CodePlace, draft: Draft & { kind: 'route' }): void {
  const { tracing, statements } = finishing;
  const { name, keepsSlash, values } = draft;
  const [method, path] = [reduced(tracing, values[1]), reduced(tracing, values[2])];
  const routers = routerIds(finishing, values[0], 'parent');
  const isWaiting = values[3].kind === 'parameter' || values[3].kind === 'call';
  const holes = isWaiting ? allHoles(reducedCode(tracing, values[3])).filter(({ kind }) => kind === 'parameter') : [];
  // A function that takes only a prefix, and has its handlers at hand, sets up its routes once for each caller too.
  const waitsFor = [...allHoles(path), ...allHoles(method)].filter(({ kind }) => kind === 'parameter');
  if (waitsFor.length > 0) {
    const router: Traced = { kind: 'either', parts: routers.map((value) => ({ kind: 'text', value })) };
    const waiting: Draft = { ...draft, values: [router, method, path, reducedCode(tracing, values[3])] };
    if (passOn(finishing, place, waiting, [...holes, ...waitsFor])) return;
  }
  const { handler, isShared, holder, around } = handlerOf(finishing, values[3], place);
  const paths = textsOf(path);
  const route = {
    methods: methodsOf(method),
    paths: paths.length > 0 ? paths : [''],
    name,
    keepsSlash,
    handler,
    isShared,
    holder,
  };
  for (const router of routers)
    statements.push({ kind: 'route', router, ...route, middleware: [...draft.middleware, ...around], ...place });
}

function finishNamed(finishing: Finishing, place: CodePlace, draft: Draft & { kind: 'provide' | 'consume' }): void {
  const { tracing, statements } = finishing;
  const name = reduced(tracing, draft.values[0]);
  const waiting: Draft =
    draft.kind === 'consume'
      ? { ...draft, values: [name] }
      : { ...draft, values: [name, reducedCode(tracing, draft.values[1])] };
  if (passOn(finishing, place, waiting, allHoles(name))) return;
  const names = textsOf(name);
  if (names.length === 0) return;
  if (draft.kind === 'consume')
    statements.push({ kind: 'consume', node: draft.node, names, isCertain: draft.isCertain, ...place });
  else {
    const { handler: provider, isShared, holder } = handlerOf(finishing, draft.values[1], place);
    const isInline = codeOf(tracing, draft.values[1]).at(-1)?.isInline || undefined;
    statements.push({ kind: 'provide', node: draft.node, names, provider, isShared, isInline, holder, ...place });
  }
}

function finishQuery(finishing: Finishing, place: CodePlace, draft: Draft & { kind: 'query' }): void {
  const { tracing, statements } = finishing;
  const table = reduced(tracing, draft.values[0]);
  if (passOn(finishing, place, { ...draft, values: [table] }, allHoles(table))) return;
  statements.push(...queriesOfTables(tracing.linking, place, draft.query, textsOf(table)));
}

export function finish(finishing: Finishing, { from, line }: CodePlace, draft: Draft): void {
  const place = { from, line };
  if (draft.kind === 'request') finishRequest(finishing, place, draft);
  else if (draft.kind === 'query') finishQuery(finishing, place, draft);
  else if (draft.kind === 'route') finishRoute(finishing, place, draft);
  else if (draft.kind === 'provide' || draft.kind === 'consume') finishNamed(finishing, place, draft);
  else {
    for (const passed of routerIds(finishing, draft.values[0], draft.kind)) {
      const [router, child] = draft.kind === 'parent' ? [passed, draft.id] : [draft.id, passed];
      if (router !== child)
        finishing.statements.push({ kind: 'mount', router, child, prefixes: [''], isPassing: true });
    }
  }
}
