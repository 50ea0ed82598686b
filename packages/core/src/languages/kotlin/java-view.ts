// What Java sees of a Kotlin file.
import { nameOf as fileNameOf } from '../../files/paths.js';
import type { Expr } from '../../model/expr.js';
import { accessorsOf, fieldKey } from '../jvm/names.js';
import type { SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { type Entry, objectOf } from '../tree-sitter/walk.js';
import { declaresProperty, hasModifier, jvmNameOf, marksOf, membersOf, nameOf } from './syntax.js';

/** A property's getter, and its setter if it has one. */
export function accessorNames(property: Node): string[] {
  const [getter, setter] = accessorsOf(nameOf(property));
  const named = (target: 'get' | 'set', usual: string): string => {
    const written = property.ofType(`${target}ter`);
    return jvmNameOf(property, target) ?? (written && jvmNameOf(written)) ?? usual;
  };
  return [named('get', getter), ...(property.ofType('var') ? [named('set', setter)] : [])];
}

/** The methods that the compiler writes for a property, or the name that `@JvmName` gives a function. */
export function javaNamesOf({ fields, owners }: SourceFile, member: Node): string[] {
  if (!declaresProperty(member)) return [jvmNameOf(member) ?? []].flat();
  const hasNone =
    hasModifier(member, 'private') || hasModifier(member, 'const') || marksOf(member).includes('JvmField');
  const [symbol] = fields.get(member) ?? owners.get(member) ?? [];
  const names = hasNone ? [] : accessorNames(member);
  if (symbol) symbol.accessors = names;
  return names;
}

/** The class that holds the file's functions and properties: `PricesKt` for `prices.kt`. */
export function facadeOf(file: SourceFile): [name: string, shape: Expr] | undefined {
  const entries = membersOf(file.root).flatMap((node): Entry[] => {
    const [symbol] = file.owners.get(node) ?? [];
    if (!symbol || !/^(function|property)_declaration$/.test(node.type) || hasModifier(node, 'private')) return [];
    const own = declaresProperty(node) ? fieldKey(symbol.name) : symbol.name;
    return [own, ...javaNamesOf(file, node)].map((key) => [key, file.make('symbol', symbol.name)]);
  });
  const stem = fileNameOf(file.path)
    .replace(/\.kt$/i, '')
    .replace(/[^\p{L}\p{N}_$]/gu, '_');
  const name = jvmNameOf(file.root, 'file') ?? `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
  return entries.length > 0 ? [name, objectOf(file, entries)] : undefined;
}
