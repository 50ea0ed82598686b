// What the names in a declaration stand for: the project's types, and constant strings.

import { keyOf } from '../../languages/jvm/resolve.js';
import { unescaped } from '../../languages/tree-sitter/strings.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { HOLE } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { type JavaType, typeAt } from './outline.js';
import { expressionsIn, isName, type Mark } from './syntax.js';

const MAX_DEPTH = 5;

/** The qualified names that a name may stand for in a type's file. */
function candidatesFor({ outline: { imports } }: JavaType, name: string): string[] {
  const [first = '', ...rest] = name.split('.');
  const imported = imports.find((one) => one.endsWith(`.${first}`));
  if (imported) return [[imported, ...rest].join('.')];
  return [...imports.flatMap((one) => (one.endsWith('*') ? one.slice(0, -1) + name : [])), name];
}

function typeQualified(file: FrameworkFile, name: string): JavaType | undefined {
  const [, top = '', symbol = '', nested = ''] = /^((?:[^A-Z.][^.]*\.)*([^.]+))(.*)$/.exec(name) ?? [];
  const path = file.workspace.providers(keyOf(top)).length > 0 ? file.resolve(top) : undefined;
  return path ? typeAt(file, { path, symbol: symbol + nested }) : undefined;
}

/** The project's type that a name means within another. */
export function typeNamed(file: FrameworkFile, within: JavaType, name: string): JavaType | undefined {
  if (within.typeParameters.includes(name)) return undefined;
  const own = [...within.outline.types.values()].find(({ symbol }) => `.${symbol}`.endsWith(`.${name}`));
  return own ?? firstDefined(candidatesFor(within, name), (candidate) => typeQualified(file, candidate));
}

function constantNamed(file: FrameworkFile, within: JavaType, written: string, depth: number): string | undefined {
  return firstDefined([`${within.symbol}.${written}`, ...candidatesFor(within, written)], (name) => {
    const at = name.lastIndexOf('.');
    const holder = at < 0 ? undefined : typeNamed(file, within, name.slice(0, at));
    const value = holder?.members.find((member) => member.name === name.slice(at + 1))?.value;
    return holder && value?.length ? textOf(file, holder, value, depth + 1) : undefined;
  });
}

function textOf(file: FrameworkFile, within: JavaType, words: readonly string[], depth = 0): string {
  const partOf = (word: string): string => {
    if (word.startsWith('"')) return unescaped(word.replace(/^"("")?|"("")?$/g, ''));
    if (!isName(word)) return /^\d/.test(word) ? word : '';
    return (depth < MAX_DEPTH ? constantNamed(file, within, word, depth) : undefined) ?? HOLE;
  };
  return words.map(partOf).join('');
}

/** The strings of an attribute, with `HOLE` for what is not known. */
export const stringsIn = (file: FrameworkFile, within: JavaType, mark: Mark | undefined, key: string): string[] =>
  expressionsIn(mark, key).flatMap((words) => textOf(file, within, words) || []);
