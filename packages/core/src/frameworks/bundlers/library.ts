// The functions that configs build their paths and tables with. Any other gives an unknown value.
import { COMPUTED, CWD } from '../../languages/typescript/resolve/alias-rules.js';
import { compileRegExp } from '../../support/reg-exp.js';
import { MIRRORS_TSCONFIG } from './tools.js';
import {
  combine,
  type Entry,
  entriesOf,
  isKind,
  itemsOf,
  joinPaths,
  listOf,
  type Options,
  objectOf,
  resolvePaths,
  textsOf,
  UNKNOWN,
  type Value,
} from './values.js';

/** `self` is the config's own absolute path. */
type Known = (args: Options[], self: string) => Options;

const same: Known = ([first = UNKNOWN]) => first;
const eachEntry =
  (pick: (entry: Entry) => Options): Known =>
  ([holder = UNKNOWN]) =>
    holder.map((value) => listOf(entriesOf(value).map(pick)));

export const foreign = (name: string): Value => ({
  kind: 'foreign',
  name: name
    .replace(/^node:/, '')
    .replace(/^(pathe|upath|path\/posix)\b/, 'path')
    .replace(/\.(default|posix)$/, ''),
});

export const regExpOf = (source: string, flags?: string): Value =>
  source.includes(COMPUTED) ? COMPUTED : (compileRegExp(source, flags) ?? COMPUTED);

/** A URL is kept as its path. That of a folder ends in a slash. */
const urlOf = (path: string, base = ''): string =>
  joinPaths(base.endsWith('/') ? base : `${base}/..`, path.replace(/(^|\/)\.\.?$/, '$&/'));

const resolveModule: Known = ([path = UNKNOWN], self) =>
  combine([path], (text) =>
    text.startsWith('.') ? urlOf(text, self) : /^[\w@]/.test(text) ? `${CWD}/node_modules/${text}` : text,
  );

function entriesOfPair(pair: Value): Entry[] {
  const [key = UNKNOWN, value = UNKNOWN] = itemsOf(pair);
  return textsOf(key).map((text) => [text, value]);
}

const KNOWN = new Map<string, Known>(
  Object.entries<Known>({
    'path.resolve': (args) => combine(args, resolvePaths),
    'path.join': (args) => combine(args, joinPaths),
    'path.dirname': (args) => combine(args, (path = COMPUTED) => joinPaths(path, '..')),
    'path.normalize': same,
    'url.fileURLToPath': same,
    'url.pathToFileURL': same,
    'fs.realpathSync': same,
    'vite.normalizePath': same,
    'Object.freeze': same,
    String: same,
    URL: (args) => (args.length > 1 ? combine(args, urlOf) : (args[0] ?? UNKNOWN)),
    'url.URL': (args) => combine(args, urlOf),
    RegExp: (args) => combine(args, regExpOf),
    'process.cwd': () => [CWD],
    require: ([name = UNKNOWN]) => textsOf(name).map(foreign),
    'module.createRequire': () => [foreign('require')],
    'require.resolve': resolveModule,
    'import.meta.resolve': resolveModule,
    '@nuxt/kit.createResolver': ([base = UNKNOWN]) => {
      const call = (args: Options[]): Options => combine([base, ['..'], ...args], resolvePaths);
      return [objectOf([['resolve', [{ kind: 'function', call }]]])];
    },
    'Object.assign': (args) => args.flat(),
    'Object.keys': eachEntry(([key]) => [key]),
    'Object.values': eachEntry(([, value]) => value),
    'Object.entries': eachEntry(([key, value]) => [listOf([[key], value])]),
    'Object.fromEntries': ([pairs = UNKNOWN]) =>
      pairs.map((list) => objectOf(itemsOf(list).flat().flatMap(entriesOfPair))),
  }),
);

export function callValue(callee: Value, args: Options[], self: string): Options {
  if (isKind(callee, 'function')) return callee.call(args);
  if (!isKind(callee, 'foreign')) return UNKNOWN;
  return MIRRORS_TSCONFIG.test(callee.name) ? [objectOf([])] : (KNOWN.get(callee.name)?.(args, self) ?? UNKNOWN);
}

/** A method of a string or a list. Undefined for one that is not known. */
export function callMethod(holder: Value, name: string, args: Options[], self: string): Options | undefined {
  const [first = []] = args;
  if (typeof holder === 'string') {
    // Configs replace in a path only to turn the slashes of Windows round.
    const turnsSlashes = /^replace(All)?$/.test(name) && args[1]?.[0] === '/' && /^\/?\\/.test(String(first[0]));
    return name === 'toString' || turnsSlashes ? [holder] : undefined;
  }
  if (!isKind(holder, 'list')) return undefined;
  const flat = (options: Options): Options[] => options.flatMap((one) => (isKind(one, 'list') ? one.items : [[one]]));
  if (name === 'filter') return [holder, listOf([])];
  if (name === 'concat') return [listOf([...holder.items, ...args.flatMap(flat)])];
  if (name !== 'map' && name !== 'flatMap') return undefined;
  const mapped = holder.items.map((item) => first.flatMap((callback) => callValue(callback, [item], self)));
  return [listOf(name === 'map' ? mapped : mapped.flatMap(flat))];
}
