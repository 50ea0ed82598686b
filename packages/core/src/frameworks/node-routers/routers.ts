// Which values are routers, for the frameworks that set routes up in the manner of Express.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';

export const VERB = /^(get|post|put|patch|delete|del|head|options|all)$/;

export interface Dialect {
  packages: RegExp;
  /** The functions, classes and types of those packages that are routers. A default import has the empty name. */
  makers: RegExp;
  /** Those at which requests come in, as the package, a space and the name. */
  apps: RegExp;
  /** The methods that are read, besides the verbs. Each gives a router. */
  methods: RegExp;
  /** The one of them that gives a new router below a path, and not the one that it is called on. */
  branch?: string;
  /** What a router is commonly called where it is a parameter without a type. */
  names: RegExp;
}

export interface Router {
  /** What routes are added to. */
  value: Traced;
  /** Where its chain of calls starts. It differs from `value` after a call of `Dialect.branch`. */
  root: Traced;
  /** The calls of that chain, last first. */
  chain: TracedCall[];
  /** Nothing but its name, or its file's imports, says that it is a router. */
  isGuess: boolean;
}

/** The name of the method that a value is a call of, with what that is called on. */
export function methodCall(value: Traced): { name: string; holder: Traced } | undefined {
  return value.kind === 'call' && value.callee.kind === 'member' ? value.callee : undefined;
}

/** The name by which one of the packages offers a value's maker or type. */
function makerOf(file: FrameworkFile, { packages, makers }: Dialect, value: Traced): string | undefined {
  const origin = value.kind === 'foreign' ? undefined : file.origin(value);
  if (!origin || !packages.test(origin.module)) return undefined;
  const names = origin.steps.map(({ name }) => name).filter((name) => name !== '' && name !== 'default');
  return names.every((name) => makers.test(name)) ? (names.at(-1) ?? '') : undefined;
}

function mayBeRouter(file: FrameworkFile, { packages, names }: Dialect, value: Traced): boolean {
  if (value.kind !== 'parameter' || value.type.kind !== 'unknown') return false;
  return (
    names.test(value.name) || (value.position === 0 && file.imports.some(({ specifier }) => packages.test(specifier)))
  );
}

const MAX_CHAIN = 500;

export function routerOf(file: FrameworkFile, dialect: Dialect, written: Traced): Router | undefined {
  const chain: TracedCall[] = [];
  const isLink = (value: Traced): boolean => {
    const name = methodCall(value)?.name ?? '';
    return VERB.test(name) || dialect.methods.test(name);
  };
  // A chain is taken apart as it is written, since a long one is too deep to settle.
  let root = isLink(written) ? written : file.settle(written);
  while (isLink(root) && chain.length < MAX_CHAIN) {
    chain.push(root as TracedCall);
    const holder = methodCall(root)?.holder as Traced;
    root = isLink(holder) ? holder : file.settle(holder);
  }
  const isGuess = makerOf(file, dialect, root) === undefined;
  if (isGuess && !mayBeRouter(file, dialect, root)) return undefined;
  return { value: chain.find((link) => methodCall(link)?.name === dialect.branch) ?? root, root, chain, isGuess };
}

function markApp(file: FrameworkFile, dialect: Dialect, root: Traced): void {
  const made = root.kind === 'parameter' ? root.fallback : root;
  const maker = made.kind === 'call' ? makerOf(file, dialect, made) : undefined;
  const isApp = maker !== undefined && dialect.apps.test(`${file.origin(made)?.module} ${maker}`);
  if (isApp) file.router(root, { isApp });
}

/** The file's calls of a router's methods. */
export function routerCalls(file: FrameworkFile, dialect: Dialect): [Call, Router][] {
  const roots = new Set<Traced>();
  const found = file.calls.flatMap((call): [Call, Router][] => {
    if (!(VERB.test(call.name) || dialect.methods.test(call.name)) || call.target.kind === 'symbol') return [];
    const router = routerOf(file, dialect, call.receiver);
    if (!router) return [];
    roots.add(router.root);
    if (call.name !== dialect.branch && !router.isGuess) file.sameRouter(call.value, router.value);
    return [[call, router]];
  });
  for (const root of roots) markApp(file, dialect, root);
  return found;
}
