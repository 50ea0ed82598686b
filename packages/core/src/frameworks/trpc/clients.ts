// Calls of procedures: through a client's proxy, or through a caller on the server.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { anyOf, HOLE, type Origin, type Traced } from '../../model/traced.js';
import { urlOfRoute } from '../../model/wiring.js';
import { getOrCreate } from '../../support/collections.js';
import { handlerOf, MAX_NESTING, procedureName, serverSteps } from './procedures.js';

const READS =
  /^(query|subscribe|use\w*Query|useSubscription|create\w*Query|\w*[qQ]ueryOptions|subscriptionOptions|(pre)?fetch(Infinite)?|ensureData)$/;
const WRITES = /^(mutate|useMutation|createMutation|mutationOptions)$/;
/** These name a query in the cache. */
const NAMES = /^(invalidate|refetch|reset|cancel|[gs]et(Infinite|Queries)?Data|\w*[qQ]uery(Key|Filter))$/;
/** Little else than tRPC has these behind a chain of members. */
const TELLING = /^(use\w*(Query|Mutation)|\w+Options)$/;
const IS_CALLER = /^(createCaller(Factory)?|createHydrationHelpers)$/;

const urlOf = (keys: readonly string[]): string => urlOfRoute(procedureName(keys));

/** `trpc.a.b.query` as `trpc` and three keys. */
function chainOf(value: Traced): { root: Traced; keys: string[] } {
  if (value.kind !== 'member') return { root: value, keys: [] };
  const { root, keys } = chainOf(value.holder);
  return { root, keys: [...keys, value.name] };
}

function routerOfCaller(file: FrameworkFile, steps: Origin['steps'], depth = 0): Traced | undefined {
  const { name, call } = steps.findLast((step) => step.call && IS_CALLER.test(step.name)) ?? {};
  if (!call || depth > 1) return undefined;
  if (name === 'createHydrationHelpers') return routerOfCaller(file, serverSteps(file, call.args[0]), depth + 1);
  return name === 'createCallerFactory' ? call.args[0] : call.callee.kind === 'member' ? call.callee.holder : undefined;
}

function proceduresAt(file: FrameworkFile, value: Traced, keys: readonly string[], depth = 0): Traced[] {
  if (depth > MAX_NESTING) return [];
  const steps = serverSteps(file, value);
  const { name, call } = steps.at(-1) ?? {};
  if (name === 'mergeRouters') return (call?.args ?? []).flatMap((part) => proceduresAt(file, part, keys, depth + 1));
  if (keys.length === 0) return [handlerOf(value, steps) ?? []].flat();
  return file
    .entries(name === 'router' ? call?.args[0] : value)
    .flatMap(([key, entry]) => (key === keys[0] ? proceduresAt(file, entry, keys.slice(1), depth + 1) : []));
}

/** A caller may be made from any router of the tree, so its keys are looked up there and not among whole names. */
function readCallerCall(file: FrameworkFile, call: Call, router: Traced, keys: readonly string[]): boolean {
  const handlers = proceduresAt(file, router, keys).flatMap((handler) => file.codeIn(handler).slice(-1));
  for (const handler of handlers) file.use(call, handler, { isCall: true });
  return handlers.length > 0;
}

function readProxyCall(file: FrameworkFile, call: Call, names: readonly string[], isSure: boolean): void {
  const { name } = call;
  const isLink = NAMES.test(name);
  const method = WRITES.test(name) ? 'POST' : READS.test(name) || isLink ? 'GET' : undefined;
  const keys = names.slice(0, -1);
  if (!method || keys.length === 0) return;
  if (isSure) {
    file.request(call, { method, url: urlOf(keys), isLink });
    return;
  }
  // Some of the first keys may only lead to the client, as in `props.trpc.a.b`.
  const url = anyOf(...keys.map((_, at) => urlOf(keys.slice(at))));
  file.request({ from: call.from, line: call.line }, { method, url, isLink, isGuess: true, isLoose: true });
}

/** The keys that lead from a proxy to where an origin ends. */
function keysAfterProxy({ steps }: Origin, further: readonly string[]): string[] {
  const made = steps.findLastIndex(({ call }) => call);
  const keys = [...steps.slice(made + 1).map(({ name }) => name), ...further];
  const maker = steps[made]?.name ?? '';
  const isHolder =
    maker === 'createHydrationHelpers' ||
    (/^use(Utils|Context)$/.test(maker) &&
      keys[0] === 'client' &&
      /^(query|mutate|subscribe)$/.test(keys.at(-1) ?? ''));
  return isHolder ? keys.slice(1) : keys;
}

/** What another library gives may still be a client, as from a context. Only a client's own verbs are worth following there. */
const isOtherLibrary = ({ name }: Call, module: string): boolean =>
  !module.includes('trpc') && ![READS, WRITES, NAMES].some((verbs) => verbs.test(name));

export function readClients(file: FrameworkFile): void {
  const origins = new Map<Traced, Origin | undefined>();
  const originOf = (value: Traced): Origin | undefined => getOrCreate(origins, value, () => file.origin(value));
  let hasCalled = false;
  for (const call of file.calls) {
    if (call.receiver.kind === 'absent' || call.receiver.kind === 'foreign') continue;
    const { target } = call;
    if (target.kind === 'symbol' || (target.kind === 'foreign' && isOtherLibrary(call, target.module))) continue;
    const { root, keys: written } = chainOf(call.value.callee);
    // The proxy may itself be a member of one of the project's objects.
    const isWhole = !originOf(root) && written.length > 1;
    const origin = isWhole ? originOf(call.receiver) : originOf(root);
    if (!origin || !/^@?trpc\b/.test(origin.module) || !origin.steps.some((step) => step.call)) {
      const isLikely =
        TELLING.test(call.name) || /trpc|client|utils|api/i.test(`${'name' in root ? root.name : ''} ${written}`);
      if (isLikely) readProxyCall(file, call, written, false);
      continue;
    }
    const keys = keysAfterProxy(origin, isWhole ? [call.name] : written);
    const router = routerOfCaller(file, origin.steps);
    if (router)
      hasCalled =
        readCallerCall(file, call, router, keys) || readCallerCall(file, call, router, keys.slice(0, -1)) || hasCalled;
    else if (origin.module !== '@trpc/server') readProxyCall(file, call, keys, true);
  }
  // A test that makes a caller, and calls it where that cannot be followed, may run any procedure.
  const maker = file.isTest && !hasCalled ? file.calls.find(({ name }) => /^create\w*Caller$/.test(name)) : undefined;
  if (maker) file.request(maker, { url: HOLE });
}
