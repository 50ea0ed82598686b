// `use`, `mod` and `extern crate`: the names that they bring into a module or a block.
import type { Expr } from '../../model/expr.js';
import type { MemberKey } from '../../model/members.js';
import { keyText } from '../../model/members.js';
import { eitherOf } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import { addImport, named, refer } from '../tree-sitter/walk.js';
import { isCapitalised, moduleKey, pathChain, type RustFile, segmentsOf, specifierOf } from './paths.js';
import { declaredModule, placesOf } from './resolve.js';

/** One leaf of a `use` tree. */
export interface Use {
  node: Node;
  segments: string[];
  /** The name that it binds, or `*`. */
  local: string;
  isPublic: boolean;
  /** What it binds, under each key. */
  entries?: Item[];
}

/** A name that a module or a block has. */
export type Item = [key: MemberKey, value: Expr];

function leavesOf(node: Node | undefined, prefix: string[], isPublic: boolean): Use[] {
  if (!node) return [];
  if (node.type === 'use_list') return node.children.flatMap((child) => leavesOf(child, prefix, isPublic));
  if (node.type === 'scoped_use_list')
    return leavesOf(node.get('list'), [...prefix, ...segmentsOf(node.get('path'))], isPublic);
  const isGlob = node.type === 'use_wildcard';
  const path = [...prefix, ...segmentsOf(isGlob || node.type === 'use_as_clause' ? node.children[0] : node)];
  const segments = path.length > 1 && path.at(-1) === 'self' ? path.slice(0, -1) : path;
  return [{ node, segments, local: isGlob ? '*' : (node.get('alias')?.text ?? segments.at(-1) ?? ''), isPublic }];
}

export function usesIn(item: Node): Use[] {
  return item.type === 'use_declaration'
    ? leavesOf(item.get('argument'), [], item.ofType('visibility_modifier') !== undefined)
    : [];
}

/** One `use` may start from a name that another binds, in any order. Gives all the names, with those `declared`. */
export function bindUses(file: RustFile, uses: readonly Use[], declared: readonly Item[]): Item[] {
  const names = new Map(declared.map((item) => [keyText(item[0]), item]));
  const bind = (use: Use): void => {
    if (use.entries) return;
    use.entries = [];
    for (const other of uses) if (other.local === use.segments[0]) bind(other);
    if (use.local === '*') {
      file.globs = [pathChain(file, use.segments, true).value, ...file.globs];
      return;
    }
    // `mod a; use a::a;` brings in a function, which leaves the module alone.
    const { local } = use;
    const isFree = (key: MemberKey): boolean => !declared.some(([other]) => keyText(other) === keyText(key));
    const keys: MemberKey[] = isCapitalised(local)
      ? [{ name: local }]
      : [{ name: local }, moduleKey(local)].filter(isFree);
    use.entries = keys.map((key) => [key, pathChain(file, use.segments, key.namespace !== undefined).value]);
    for (const [key, value] of local === '_' ? [] : use.entries) {
      const any = eitherOf(file.make, [names.get(keyText(key))?.[1] ?? value, value]);
      names.set(keyText(key), [key, any]);
      file.scope.bind(keyText(key), named(any));
    }
  };
  for (const use of uses) if (use.local === '*') bind(use);
  for (const use of uses) bind(use);
  return [...names.values()];
}

/** Call once the code that may use the names has been read. */
export function recordUses(file: RustFile, uses: readonly Use[]): void {
  for (const use of uses) {
    const { node, entries = [], isPublic, segments } = use;
    const specifier = specifierOf(pathChain(file, segments, true).value);
    if (specifier) addImport(file, specifier, isPublic ? 'reexport' : 'static', node, file.from || undefined);
    // Each module before the last must go on declaring the next.
    if (segments.length > 2) refer(file, 'names', pathChain(file, segments.slice(0, -2), true), node);
    const value = entries[0]?.[1];
    const isUsed = entries.some(([, bound]) => file.used.has(bound));
    // A trait is imported for its methods, so its name may never come up again.
    if (value && (isPublic || !isUsed || file.keepsEveryUse))
      refer(file, isPublic ? 'reexports' : 'names', named(value), node);
  }
}

/** For `mod name;`. With `#[cfg_attr(…, path = …)]` it may stand for several files. */
export function readModuleFile(file: RustFile, item: Node, attributes: readonly Node[]): Expr[] {
  const folders = file.modules.at(-1)?.split('.') ?? [];
  const paths = attributes.flatMap(({ text }) => /\bpath\s*=\s*"([^"]+)"/.exec(text)?.[1] ?? []);
  const isAlwaysMoved = attributes.some(({ text }) => /^#\[\s*path\b/.test(text));
  const places = [...(isAlwaysMoved ? [] : [item.get('name')?.text.replace('r#', '') ?? '']), ...paths];
  return places.map((place) => {
    const specifier = declaredModule([...folders, place].join('/'));
    for (const key of placesOf(specifier, file.path)) file.facts.provides.push([key, specifier]);
    addImport(file, specifier, paths.length > 0 && !paths.includes(place) ? 'implied' : 'static', item);
    return file.make('module', specifier);
  });
}
