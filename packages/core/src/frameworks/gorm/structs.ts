// The types that a Go file declares, as it writes them.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { SymbolRef } from '../../model/traced.js';
import { beside, is, splitAt, type Token, tokensOf } from '../source-text/tokens.js';

/** The name in `T`, `*p.T` or `[]T`. */
export interface TypeName {
  qualifier?: string;
  name: string;
}

export interface StructField {
  name: string;
  line: number;
  type?: TypeName;
  isEmbedded: boolean;
  isList?: boolean;
  /** Those of its `gorm` tag, by their keys in lower case without underscores. */
  settings: Map<string, string>;
}

interface Declarations {
  structs: Map<string, StructField[]>;
  /** What each other type is made of, and each function or method gives first. */
  types: Map<string, TypeName | undefined>;
  /** By the name that the file has for each. */
  imports: Map<string, string>;
}

function typeNameIn(tokens: readonly Token[]): TypeName | undefined {
  const first = tokens.find((token) => !is(token, '*') && !is(token, '['));
  if (first?.kind !== 'name' || /^(map|func|chan|struct|interface)$/.test(first.text)) return undefined;
  const second = is(beside(first, 1), '.') ? beside(first, 2) : undefined;
  return second ? { qualifier: first.text, name: second.text } : { name: first.text };
}

function linesOf(tokens: readonly Token[]): Token[][] {
  return splitAt(tokens, ';').flatMap((run) => {
    const lines: Token[][] = [];
    for (const token of run) {
      // A tag may follow a bracket that closes on a later line than it opened.
      if (lines.length === 0 || (token.kind !== 'string' && token.line !== beside(token, -1)?.line))
        lines.push([token]);
      else lines.at(-1)?.push(token);
    }
    return lines;
  });
}

function settingsIn(tag: string): Map<string, string> {
  const written = [...tag.matchAll(/\b(?:gorm|sql):"((?:\\.|[^"\\])*)"/g)].flatMap(([, all = '']) => all.split(';'));
  return new Map(
    written.map((setting) => {
      const [key = '', ...value] = setting.split(':');
      return [key.trim().toLowerCase().replaceAll('_', ''), value.join(':').trim()];
    }),
  );
}

function fieldsOn(tokens: readonly Token[]): StructField[] {
  const settings = settingsIn(tokens.find(({ kind }) => kind === 'string')?.text ?? '');
  const code = tokens.filter(({ kind }) => kind !== 'string');
  const line = code[0]?.line ?? 0;
  if (code.length === 1 || is(code[0], '*') || is(code[1], '.')) {
    const type = typeNameIn(code);
    return type ? [{ name: type.name, line, type, isEmbedded: true, settings }] : [];
  }
  let end = 1;
  while (is(code[end], ',')) end += 2;
  const type = typeNameIn(code.slice(end));
  const names = code.slice(0, end).filter(({ kind }) => kind === 'name');
  const isList = code.some((token) => is(token, '['));
  return names.map(({ text: name }) => ({ name, line, type, isEmbedded: false, isList, settings }));
}

/** `after` are the tokens that follow a function's name. */
function resultIn(after: readonly Token[]): TypeName | undefined {
  const rest = after.slice(after.findIndex((token) => is(token, '(')) + 1);
  if (!is(rest[0], '(')) return typeNameIn(rest);
  const [first = []] = splitAt(rest[0]?.parts ?? [], ',');
  const isNamed = first.length > 1 && first[0]?.kind === 'name' && !is(first[1], '.');
  return typeNameIn(isNamed ? first.slice(1) : first);
}

function addType({ structs, types }: Declarations, [name, ...rest]: readonly Token[]): void {
  if (!name) return;
  const [keyword, body] = rest.slice(-2);
  if (is(keyword, 'struct') && rest.length <= 3) structs.set(name.text, linesOf(body?.parts ?? []).flatMap(fieldsOn));
  else if (!is(keyword, 'interface')) types.set(name.text, typeNameIn(rest.filter((token) => !is(token, '='))));
  else
    for (const [method, ...after] of linesOf(body?.parts ?? []))
      types.set(`${name.text}.${method?.text}`, resultIn(after));
}

function declarationsOf(text: string): Declarations {
  const found: Declarations = { structs: new Map(), types: new Map(), imports: new Map() };
  for (const [keyword, ...rest] of linesOf(tokensOf(text, 'Go').parts)) {
    const group = is(rest[0], '(') ? rest[0]?.parts : undefined;
    if (is(keyword, 'type')) for (const spec of group ? linesOf(group) : [rest]) addType(found, spec);
    else if (is(keyword, 'func')) {
      const receiver = group?.findLast(({ kind }) => kind === 'name')?.text;
      const [name, ...after] = rest.slice(group ? 1 : 0);
      found.types.set(receiver ? `${receiver}.${name?.text}` : (name?.text ?? ''), resultIn(after));
    } else if (is(keyword, 'import')) {
      for (const path of (group ?? rest).filter(({ kind }) => kind === 'string')) {
        const before = beside(path, -1);
        const alias = before?.kind === 'name' && before !== keyword ? before.text : undefined;
        found.imports.set(alias ?? path.text.replace(/\/v\d+$/, '').replace(/.*\//, ''), path.text);
      }
    }
  }
  return found;
}

export const declarationsIn = ({ workspace }: FrameworkFile, path: string): Declarations =>
  workspace.memo(`go types ${path}`, () => declarationsOf(workspace.read(path) ?? ''));

export const fieldsOf = (file: FrameworkFile, { path, symbol }: SymbolRef): StructField[] | undefined =>
  declarationsIn(file, path).structs.get(symbol);
