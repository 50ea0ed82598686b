// What a Rust path names, where that may be something that a macro declares. The linker knows only what is written out.

import { resolveImport } from '../../languages/rust/resolve.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { firstDefined, getOrCreate } from '../../support/collections.js';
import { headerOf, type Path, pathAt } from './rust-code.js';
import { contentsOf, type Item, rustTokens } from './rust-items.js';
import { beside, is, type Token } from './tokens.js';

/** A module or a block, and the names from there. Without any names, it is the module itself. */
export interface Named {
  path: string;
  group: Token;
  names: string[];
}

/** `path` is the file that the tokens are from. Undefined for what is foreign, or local. */
export type Resolver = (written: Pick<Path, 'first' | 'segments'>, path?: string) => Named | undefined;

const isModule = (group: Token): boolean => !group.parent || is(beside(group, -2), 'mod');
const moduleAround = (group: Token): Token => (isModule(group) || !group.parent ? group : moduleAround(group.parent));

export const itemOf = ({ group, names }: Named): Item | undefined =>
  contentsOf(group).items.find(({ name }) => name.text === names[0]);

/** The `impl` block that a token stands in, and the type that it is for. */
function implAround(token: Token): { group: Token; type?: Path } | undefined {
  for (let group = token.parent; group; group = group.parent) {
    const header = is(group, '{') ? headerOf(group) : [];
    if (!header.some((one) => is(one, 'impl')) || header.some((one) => is(one, 'fn'))) continue;
    let depth = 0;
    const outer = header.filter((one) => {
      depth += is(one, '<') ? 1 : is(one, '>') ? -1 : 0;
      return depth === 0 && one.kind === 'name';
    });
    const keyword = outer.findLastIndex((one) => is(one, 'impl') || is(one, 'for'));
    return { group, type: pathAt(outer[keyword + 1]) };
  }
  return undefined;
}

/** `isGenerated` says whether a macro in a module declares a path from there. */
export function resolverFor(file: FrameworkFile, isGenerated: (named: Named) => boolean): Resolver {
  const known = new Map<Token, Map<string, Named | undefined>>();
  const fileAt = (specifier: string, from: string): Named | undefined => {
    const found = resolveImport(specifier, from, file.workspace);
    const path = found.kind === 'files' ? found.files[0] : undefined;
    return path === undefined ? undefined : { path, group: rustTokens(file, path), names: [] };
  };

  function declared({ path, group }: Named, name: string, seesPrivate: boolean): Named | undefined {
    const { items, uses } = contentsOf(group);
    const own = { path, group, names: [name] };
    const item = items.find((one) => one.name.text === name && one.keyword !== 'fn');
    if (item?.keyword === 'mod') return item.body ? { path, group: item.body, names: [] } : fileAt(`mod ${name}`, path);
    const alias = item?.keyword === 'type' && is(item.rest[0], '=') ? pathAt(item.rest[1]) : undefined;
    if (item || isGenerated(own)) return (alias && resolve(alias, path)) ?? own;
    const visible = uses.filter(({ isPublic }) => isPublic || seesPrivate);
    const imports = visible.filter(({ local }) => local === name);
    if (imports.length > 0) return firstDefined(imports, ({ segments }) => from(path, group, segments));
    if (items.some((one) => one.name.text === name)) return own;
    return firstDefined(visible, ({ local, segments }) => {
      const opened = local === '*' && segments[0] !== name ? from(path, group, segments) : undefined;
      const found = opened && step(opened, name, segments[0] === 'super');
      return found && (opened.names.length === 0 || isGenerated(found)) ? found : undefined;
    });
  }

  function step(holder: Named, name: string, seesPrivate: boolean): Named | undefined {
    const { path, group, names } = holder;
    if (names.length > 0) return { ...holder, names: [...names, name] };
    if (name === 'super') return group.parent ? { ...holder, group: moduleAround(group.parent) } : fileAt(name, path);
    const answers = getOrCreate(known, group, () => new Map<string, Named | undefined>());
    const key = `${name} ${seesPrivate}`;
    if (!answers.has(key)) {
      // Imports may lead in a circle.
      answers.set(key, undefined);
      answers.set(key, declared(holder, name, seesPrivate));
    }
    return answers.get(key);
  }

  function start(path: string, inner: Token, name: string): Named | undefined {
    const module = { path, group: moduleAround(inner), names: [] };
    if (name === 'self' || name === 'super') return name === 'self' ? module : step(module, name, true);
    for (
      let group: Token | undefined = inner;
      group && name !== 'crate';
      group = isModule(group) ? undefined : group.parent
    ) {
      const found = is(group, '{') ? step({ path, group, names: [] }, name, true) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  function from(path: string, group: Token, [first = '', ...rest]: readonly string[]): Named | undefined {
    let named =
      start(path, group, first) ?? (rest.length > 0 && /^[a-z]/.test(first) ? fileAt(first, path) : undefined);
    for (const name of rest) named = named && step(named, name, true);
    return named;
  }

  const resolve: Resolver = ({ first, segments }, path = file.path) => {
    const isSelf = first.text === 'Self' || (first.text === 'self' && segments.length === 1);
    if (!isSelf) return first.parent && from(path, first.parent, segments);
    const { group, type } = implAround(first) ?? {};
    const rest = segments.slice(1);
    const isAssociated =
      group && contentsOf(group).items.some((one) => one.keyword === 'type' && one.name.text === rest[0]);
    if (isAssociated) return from(path, group, rest);
    return type?.first.parent && from(path, type.first.parent, [...type.segments, ...rest]);
  };
  return resolve;
}

/** Whether a path comes from a crate, as it is written or imported, or may do so through a `*`. */
export function isFromCrate({ first, segments }: Path, crates: RegExp): boolean {
  if (segments.length > 1 && crates.test(first.text)) return true;
  let isOpened = false;
  for (let group = first.parent; group; group = group.parent) {
    const { uses } = contentsOf(group);
    const use = uses.find(({ local }) => local === first.text);
    if (use) return crates.test(use.segments[0] ?? '');
    isOpened ||= uses.some(({ local, segments: [crate = ''] }) => local === '*' && crates.test(crate));
  }
  return isOpened && segments.length === 1;
}
