// The applications that a file belongs to, and what they put ahead of a controller's paths.

import { folderOf, foldersAbove, isInside, nameOf } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { HOLE, memberOf, type SymbolRef, symbolKey, type Traced, type TracedCall } from '../../model/traced.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { classesIn, flatItems, metadataOf } from '../containers/values.js';

export const NEST = /^@nestjs\//;
/** The keys under which files say that they start an application, and that they bear on its paths. */
export const STARTS = 'nest application';
export const SETTINGS = 'nest settings';

export const CONTROLLER_FILE = /\.controller(\.[cm]?[jt]s)?$/;

/** The key under which a file says that it imports a controller's file of this name. */
export const importKey = (path: string): string => `nest imports ${nameOf(path).replace(CONTROLLER_FILE, '')}`;

/** No module can list a controller whose file nothing imports, so it serves nothing. */
export const isLeftOut = ({ path, workspace }: FrameworkFile): boolean =>
  CONTROLLER_FILE.test(path) &&
  workspace.providers(STARTS).length > 0 &&
  workspace.providers(importKey(path)).length === 0;

const TEST_PATH = /[.-](spec|test)\.\w+$|(^|\/)(tests?|__tests__|e2e)\//;

export interface Application {
  router: string;
  /** False where no file starts it, as in a library, so that the start of its paths is not known. */
  isStarted: boolean;
  prefix?: TracedCall;
  /** The options of `enableVersioning`, if versions stand in the path. */
  versioning?: Traced;
  /** The routes given to `RouterModule`. */
  trees: Traced[];
}

/** Those of some files that share the longest folder with another. */
function nearest(paths: readonly string[], to: string): string[] {
  const folder = foldersAbove(to).find((above) => paths.some((path) => isInside(path, above))) ?? '';
  const near = paths.filter((path) => isInside(path, folder));
  const above = near.filter((path) => folderOf(path) === folder);
  return above.length > 0 ? above : near;
}

/** A workspace may hold several applications below one manifest. A file belongs to those that start nearest to it. */
export function applicationsOf(file: FrameworkFile): Application[] {
  const filesWith = (key: string): string[] =>
    file.workspace
      .providers(key)
      .map(({ path }) => path)
      .filter((path) => !TEST_PATH.test(path))
      .sort();
  const starts = filesWith(STARTS);
  const own = nearest(starts, file.path);
  return (own.length > 0 ? own : ['']).map((start) => {
    const isOwn = (path: string): boolean =>
      !start || (starts.includes(path) ? path === start : nearest(starts, path).includes(start));
    const calls = filesWith(SETTINGS)
      .filter(isOwn)
      .flatMap((path) => file.decoratorsOf({ path, symbol: SETTINGS }));
    const named = (name: RegExp): TracedCall[] =>
      calls.filter(({ callee }) => callee.kind === 'member' && name.test(callee.name));
    const [versioning] = named(/^enableVersioning$/).map(({ args }): Traced => args[0] ?? { kind: 'absent' });
    const type = file.settle(memberOf(versioning, 'type'));
    const isInPath = type.kind === 'absent' || (type.kind === 'foreign' && type.name.endsWith('URI'));
    return {
      router: `nest ${start}`,
      isStarted: start !== '',
      prefix: named(/^setGlobalPrefix$/)[0],
      versioning: isInPath ? versioning : undefined,
      trees: named(/^(register|forRoutes)$/).flatMap(({ args }) => flatItems(file, args[0])),
    };
  });
}

/** What `RouterModule` puts ahead of the controllers of a module. */
export function modulePath(
  file: FrameworkFile,
  trees: readonly Traced[],
  type: SymbolRef,
  depth = 0,
): string | undefined {
  const lists = (module: SymbolRef): boolean =>
    classesIn(file, memberOf(metadataOf(file, module, NEST, /^Module$/), 'controllers')).some(
      (listed) => symbolKey(listed) === symbolKey(type),
    );
  for (const tree of depth > 8 ? [] : trees) {
    if (file.settle(tree).kind !== 'object') {
      if (classesIn(file, tree).some(lists)) return '';
      continue;
    }
    const below = classesIn(file, memberOf(tree, 'module')).some(lists)
      ? ''
      : modulePath(file, flatItems(file, memberOf(tree, 'children')), type, depth + 1);
    if (below !== undefined) return `${file.texts(memberOf(tree, 'path'))[0] ?? ''}/${below}`;
  }
  return undefined;
}

const trimmed = (path: string): string => path.split('/').filter(Boolean).join('/');

function patternOf(path: string): RegExp {
  const parts = trimmed(path).split(/(\{\/\*\w*\}|\/?\(\.\*\)|\{\*\w*\}|\*\w*|:\w+)/);
  const source = parts.map((part, at) =>
    at % 2 === 0 ? escapeRegExp(part) : part.startsWith(':') ? '[^/]+' : /^\{?\//.test(part) ? '(/.*)?' : '.*',
  );
  return new RegExp(`^${source.join('')}$`);
}

/** Gives the global prefix for a route, which is empty where the route is excluded from it. */
export function prefixer(file: FrameworkFile, { prefix }: Application): (method: string, path: string) => string {
  const text = file.texts(prefix?.args[0]).find((one) => !one.includes(HOLE)) ?? (prefix ? HOLE : '');
  const excluded = flatItems(file, memberOf(prefix?.args[1], 'exclude')).flatMap((item) => {
    const isObject = file.settle(item).kind === 'object';
    const verb = isObject ? file.settle(memberOf(item, 'method')) : undefined;
    const method = verb?.kind === 'foreign' ? verb.name.split('.').at(-1) : 'ALL';
    return file.texts(isObject ? memberOf(item, 'path') : item).map((path) => ({ method, pattern: patternOf(path) }));
  });
  return (method, path) =>
    excluded.some((one) => (one.method === 'ALL' || one.method === method) && one.pattern.test(trimmed(path)))
      ? ''
      : text;
}

/** The segments that a route's versions add. `written` is what the method or else its controller says. */
export function versionSegments(file: FrameworkFile, { versioning }: Application, written: Traced): string[] {
  if (!versioning) return [''];
  const prefix = file.text(memberOf(versioning, 'prefix')) ?? 'v';
  const own = flatItems(file, written);
  const versions = own.length > 0 ? own : flatItems(file, memberOf(versioning, 'defaultVersion'));
  // The one foreign version is `VERSION_NEUTRAL`.
  const segments = versions.flatMap((version) =>
    file.settle(version).kind === 'foreign'
      ? ['']
      : file.texts(version).map((text) => (prefix === 'false' ? '' : prefix) + text),
  );
  return segments.length > 0 ? segments : [''];
}
