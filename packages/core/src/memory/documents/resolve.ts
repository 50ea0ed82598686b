// From a name in a document to the code that it means.

import { posix } from 'node:path';
import type { Place } from '../../api/types/notes.js';
import { folderOf, foldersAbove, isInside, nameOf } from '../../files/paths.js';
import { findColumn } from '../../index/columns.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { findTable } from '../../index/table-targets.js';
import type { RouteNode } from '../../search/routes/list.js';
import { readAddress, routesAt } from '../../search/routes/match.js';
import { handlerOf } from '../../search/routes/targets.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import type { Name } from './names.js';

/** Where a name stands. */
export interface Setting {
  /** The document, and the folder that it speaks for. */
  path: string;
  folder: string;
  text: string;
}

/** Finds all that a name may mean. It is an anchor only if that is one place. */
export type Resolver = (name: Name, setting: Setting) => Place[];

/** A path without what leads into it: `./`, an alias such as `@/`, or the `@` of an import. */
export const barePath = (written: string): string =>
  written.replace(/#.*/, '').replace(/^(?:[@~]\/?|\.{0,2}\/)+|\/+$/g, '');

/** The paths from the root that a written one may be, likeliest first. */
export function pathsMeant(written: string, { path, folder }: Setting): string[] {
  const relative = written.replace(/#.*|^[@~]?\/|^@|\/+$/g, '');
  const bases = written.startsWith('.') && !/^\.\w/.test(written) ? [folderOf(path), folder, ''] : [folder, ''];
  const paths = bases.map((base) => posix.join('.', base, relative));
  return [...new Set(paths)].filter((joined) => !/^\.\.?(?:\/|$)/.test(joined));
}

/** Those that pass, unless none does. */
function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

/** Files and folders by their last part. An import names a file without its extension, so that is a key too. */
function pathsByName({ byPath }: Snapshot): Map<string, string[]> {
  const byName = new Map<string, string[]>();
  const folders = new Set<string>();
  for (const path of byPath.keys()) {
    const name = nameOf(path);
    pushTo(byName, name, path);
    if (name.lastIndexOf('.') > 0) pushTo(byName, name.slice(0, name.lastIndexOf('.')), path);
    if (!folders.has(folderOf(path))) for (const folder of foldersAbove(path)) folders.add(folder);
  }
  for (const folder of folders) pushTo(byName, nameOf(folder), folder);
  return byName;
}

/** What a resolver has learned of the code, beyond the names of files, tables, columns and routes. */
export interface Learned {
  /** The last parts of the symbols' names that it looked for. */
  names: Set<string>;
  /** By id, those that it found. */
  symbols: Map<number, IndexedSymbol>;
  /** It looked for a column by the name of its field. */
  readsFields: boolean;
}

export const nothingLearned = (): Learned => ({ names: new Set(), symbols: new Map(), readsFields: false });

export function resolverFor(snapshot: Snapshot, learned: Learned = nothingLearned()): Resolver {
  const byName = once(() => pathsByName(snapshot));
  const remembering = (find: (name: string) => IndexedSymbol[]): typeof find => {
    const known = new Map<string, IndexedSymbol[]>();
    return (name) =>
      getOrCreate(known, name, () => {
        const found = find(name);
        learned.names.add(name.slice(name.lastIndexOf('.') + 1));
        for (const symbol of found) learned.symbols.set(symbol.id, symbol);
        return found;
      });
  };
  const [named, fieldsNamed] = [remembering(snapshot.symbols.named), remembering(snapshot.symbols.fieldsNamed)];
  const routes = new Map<string, RouteNode[]>();

  function paths({ text, isMarked }: Name, setting: Setting): Place[] {
    const meant = pathsMeant(text, setting);
    const bare = barePath(text);
    const exact = meant.find((path) => snapshot.byPath.has(path) || byName().get(nameOf(path))?.includes(path));
    const endsSo = (path: string): boolean =>
      `/${path}`.endsWith(`/${bare}`) || (bare.includes('/') && `/${path.replace(/\.\w+$/, '')}`.endsWith(`/${bare}`));
    // In prose, "input/output" is seldom the end of a path.
    const mayBeEnding = isMarked || /\.\w+$|\/$/.test(text);
    const ending = exact || !mayBeEnding ? [] : (byName().get(nameOf(bare)) ?? []).filter(endsSo);
    const symbol = text.split('#')[1];
    return (exact ? [exact] : preferring(ending, (path) => isInside(path, setting.folder))).map((path) => ({
      path,
      symbol: symbol && named(symbol).find((found) => found.path === path)?.name,
    }));
  }

  function tables({ text }: Name, setting: Setting): Place[] {
    const [first = '', column] = text.split('.');
    if (!column && !text.includes('_') && !/\btables?\b/i.test(setting.text)) return [];
    const table = findTable(snapshot, first);
    if (!table || table.name.toLowerCase() !== first.toLowerCase()) return [];
    if (!column) return [{ table: table.name }];
    const found = findColumn(snapshot, table.node, column);
    learned.readsFields ||= found?.name !== column;
    return found ? [{ table: table.name, symbol: found.name }] : [];
  }

  function symbols({ text, isCall }: Name, setting: Setting): Place[] {
    const [, owner, member = ''] = /([\w$]+)\.([\w$]+)$/.exec(text) ?? [];
    let found = [...named(text), ...(owner ? fieldsNamed(text) : [])];
    // `store.Open` and `billing.charge` begin with a package or a module.
    if (owner && found.length === 0) found = named(member).filter(({ path }) => path.split(/[/.]/).includes(owner));
    const isNamedBeside = ({ path }: IndexedSymbol): boolean => setting.text.includes(nameOf(path));
    // A word such as `error` is some method's name in any project.
    const isWord = /^[a-z]+$/.test(text) && !isCall;
    found = found.filter(
      (symbol) =>
        isNamedBeside(symbol) ||
        (!snapshot.isTest(snapshot.file(symbol.fileId)) && (!isWord || (symbol.exported && symbol.name === text))),
    );
    found = preferring(found, isNamedBeside);
    found = preferring(found, ({ path }) => isInside(path, setting.folder));
    return preferring(found, ({ name }) => name === text).map(({ path, name }) => ({ path, symbol: name }));
  }

  function handlers({ text }: Name): Place[] {
    const served = getOrCreate(routes, text, () => routesAt(snapshot, readAddress(text), 1));
    const found = served.map((route) => handlerOf(snapshot, route));
    return [...new Map(found.map((handler) => [handler.label, handler])).values()].flatMap((handler) =>
      'file' in handler ? { path: handler.file.path, symbol: 'symbol' in handler ? handler.symbol.name : null } : [],
    );
  }

  return (name, setting) => {
    if (name.kind === 'path') return paths(name, setting);
    const finders = name.kind === 'route' ? [handlers, paths] : [tables, symbols];
    if (name.kind === 'identifier' && name.text.includes('.')) finders.push(paths);
    for (const find of finders) {
      const places = find(name, setting);
      if (places.length > 0) return places;
    }
    return [];
  };
}
