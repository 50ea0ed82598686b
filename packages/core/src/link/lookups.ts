// Linking records each question that it asks, as a number. A change names the questions whose answers it alters.
import { folderOf, foldersAbove, nameOf, stemOf } from '../files/paths.js';
import type { Declaration, Surface } from '../model/facts.js';
import { hash32 } from '../support/hash.js';

export const Lookup = {
  /** Which files have this stem? */
  stem: 1,
  filesIn: 2,
  filesUnder: 3,
  filesNamed: 4,
  text: 5,
  providers: 6,
  /** Does this file have facts, and what are its star exports, open scopes, extensions and own value? */
  module: 7,
  symbol: 8,
  export: 9,
  /** What are all this file's exports? */
  exports: 10,
  /** What are this symbol's members? */
  members: 11,
  /** Which files export this name? Asked instead of `export` when there are many to try. */
  exporters: 12,
  /** What value has this constant, field or function? */
  definition: 13,
  /** What drafts has this function, as a wrapper? */
  drafts: 14,
} as const;

/** Stands for a config's path in a `text` lookup: what is the repository's folder called, and where is it? */
export const BEYOND_REPOSITORY = '..';

/** `scope` is the `pathSeed` of the file that the question is about, if it is about one. */
export function lookupKey(lookup: number, subject: string, scope = 0): number {
  return hash32(subject, Math.imul(lookup, 0x9e3779b1) ^ scope);
}

export const pathSeed = (path: string): number => hash32(path);

/** The lookups whose answers change when a file at this path appears or goes. */
export function presenceKeys(path: string): number[] {
  return [
    lookupKey(Lookup.stem, stemOf(path)),
    lookupKey(Lookup.filesIn, folderOf(path)),
    lookupKey(Lookup.filesNamed, nameOf(path)),
    ...foldersAbove(path).map((folder) => lookupKey(Lookup.filesUnder, folder)),
  ];
}

/** The part of facts that other files can observe, so that moving a line is no change to them. */
export function surfaceOf(surface: Surface): Surface {
  const { symbols, exports, starExports, moduleValue, openScopes, extensions, provides } = surface;
  const declarations = symbols.map(
    ({
      name,
      kind,
      parent,
      side,
      isField,
      accessors,
      value,
      type,
      bases,
      table,
      extensionKey,
      partsIn,
    }): Declaration => ({
      name,
      kind,
      parent,
      side,
      isField,
      accessors,
      value,
      type,
      bases,
      table,
      extensionKey,
      partsIn,
    }),
  );
  return { symbols: declarations, exports, starExports, moduleValue, openScopes, extensions, provides };
}

function differingNames(before: [string, unknown][] = [], after: [string, unknown][] = []): string[] {
  const texts = (entries: [string, unknown][]): Map<string, string> => {
    const byName = new Map<string, string>();
    for (const [name, value] of entries) byName.set(name, (byName.get(name) ?? '') + JSON.stringify(value));
    return byName;
  };
  const [old, current] = [texts(before), texts(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((name) => old.get(name) !== current.get(name));
}

/**
 * The lookups whose answers change with an edit of this file. A surface is undefined where the file is absent or has no
 * facts.
 */
export function contentKeys(path: string, before: Surface | undefined, after: Surface | undefined): number[] {
  const seed = pathSeed(path);
  const keys = [lookupKey(Lookup.text, path)];
  const outline = (surface?: Surface): string =>
    JSON.stringify(
      surface
        ? [surface.starExports, surface.openScopes, surface.moduleValue, surface.extensions, surface.exports.length > 0]
        : null,
    );
  if (outline(before) !== outline(after)) keys.push(lookupKey(Lookup.module, '', seed));
  for (const name of differingNames(before?.exports, after?.exports)) {
    keys.push(
      lookupKey(Lookup.export, name, seed),
      lookupKey(Lookup.exports, '', seed),
      lookupKey(Lookup.exporters, name),
    );
  }
  const named = (surface?: Surface): [string, Declaration][] =>
    surface?.symbols.map((symbol) => [symbol.name, symbol]) ?? [];
  const parents = new Map([...named(before), ...named(after)].map(([name, { parent }]) => [name, parent]));
  for (const name of differingNames(named(before), named(after))) {
    keys.push(lookupKey(Lookup.symbol, name, seed), lookupKey(Lookup.members, parents.get(name) ?? '', seed));
  }
  for (const key of differingNames(before?.provides, after?.provides)) keys.push(lookupKey(Lookup.providers, key));
  return keys;
}

/** The lookups whose answers differ between two versions of a file's definitions. */
export function definitionKeys(path: string, before: [string, unknown][], after: [string, unknown][]): number[] {
  return differingNames(before, after).map((name) => lookupKey(Lookup.definition, name, pathSeed(path)));
}

export const draftKeys = (before: [string, unknown][], after: [string, unknown][]): number[] =>
  differingNames(before, after).map((id) => lookupKey(Lookup.drafts, id));
