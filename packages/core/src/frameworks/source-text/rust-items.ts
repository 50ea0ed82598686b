// What a Rust module or block declares and imports, and what the attributes there say.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { allTokens, beside, is, splitAt, type Token, tokensOf } from './tokens.js';

/** An item, a field or a variant. */
export interface Declared {
  name: Token;
  /** The brackets of each. */
  attributes: Token[];
  /** What follows its name. */
  rest: Token[];
}

export interface Item extends Declared {
  keyword: string;
  body?: Token;
}

export interface Use {
  /** The name that it binds, or `*`. */
  local: string;
  segments: string[];
  isPublic: boolean;
}

export interface Contents {
  items: Item[];
  uses: Use[];
  /** The bodies of the macros that are called here, with their names. */
  macros: [name: string, body: Token][];
}

export const rustTokens = ({ workspace }: Pick<FrameworkFile, 'workspace'>, path: string): Token =>
  workspace.memo(`rust tokens ${path}`, () => tokensOf(workspace.read(path) ?? '', 'Rust'));

function usesIn(tokens: readonly Token[], prefix: readonly string[], isPublic: boolean): Use[] {
  const last = tokens.at(-1);
  const isRenamed = is(tokens.at(-2), 'as');
  const names = tokens.slice(0, isRenamed ? -2 : undefined).filter(({ kind }) => kind === 'name');
  const path = [...prefix, ...names.map(({ text }) => text)];
  if (is(last, '{')) return splitAt(last?.parts ?? [], ',').flatMap((run) => usesIn(run, path, isPublic));
  const segments = path.length > 1 && path.at(-1) === 'self' ? path.slice(0, -1) : path;
  return [{ local: (isRenamed || is(last, '*') ? last?.text : segments.at(-1)) ?? '', segments, isPublic }];
}

/** The tokens after this one, up to the first that passes a test, and with it. */
export function tokensUntil(token: Token, isEnd: (token: Token) => boolean): Token[] {
  const run: Token[] = [];
  for (let next = beside(token, 1); next; next = isEnd(next) ? undefined : beside(next, 1)) run.push(next);
  return run;
}

function readContents({ parts }: Token): Contents {
  const contents: Contents = { items: [], uses: [], macros: [] };
  let attributes: Token[] = [];
  let isPublic = false;
  for (const token of parts) {
    const [before, next] = [beside(token, -1), beside(token, 1)];
    const keyword = token.kind === 'name' ? token.text : '';
    if (is(token, '[') && is(before, '#')) attributes.push(token);
    else if (keyword === 'pub') isPublic = true;
    else if (keyword === 'use')
      contents.uses.push(...usesIn(tokensUntil(token, (one) => is(one, ';')).slice(0, -1), [], isPublic));
    else if (/^(mod|struct|enum|trait|type|fn|const|static)$/.test(keyword) && next?.kind === 'name') {
      const rest = tokensUntil(next, (one) => is(one, ';') || is(one, '{'));
      contents.items.push({ keyword, name: next, attributes, rest, body: rest.find((one) => is(one, '{')) });
    } else if (token.kind === 'group' && is(before, '!')) contents.macros.push([beside(token, -2)?.text ?? '', token]);
    if (is(token, ';') || is(token, '{')) [attributes, isPublic] = [[], false];
  }
  return contents;
}

const parsed = new WeakMap<Token, Contents>();

export function contentsOf(group: Token): Contents {
  const contents = parsed.get(group) ?? readContents(group);
  parsed.set(group, contents);
  return contents;
}

/** The runs between commas, but for those in a type's angle brackets. */
export function entriesIn(group: Token | undefined): Token[][] {
  const runs: Token[][] = [[]];
  let depth = 0;
  for (const token of group?.parts ?? []) {
    depth += is(token, '<') ? 1 : is(token, '>') && depth > 0 ? -1 : 0;
    if (is(token, ',') && depth === 0) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs;
}

/** The fields, variants or parameters in a pair of brackets. */
export function membersIn(group: Token | undefined): Declared[] {
  return entriesIn(group).flatMap((run) => {
    const at = run.findIndex(({ kind, text }) => kind === 'name' && text !== 'pub' && text !== 'mut');
    const name = run[at];
    return name ? [{ name, attributes: run.slice(0, at).filter((one) => is(one, '[')), rest: run.slice(at + 1) }] : [];
  });
}

/** What is in `#[owner(…)]`, also under `cfg_attr`. Without an owner, all of the attributes. */
function saidBy({ attributes }: Declared, owner?: string): Token[] {
  const all = allTokens(attributes);
  return owner ? allTokens(all.filter((token) => is(token, '(') && is(beside(token, -1), owner))) : all;
}

export const says = (declared: Declared, owner: string, words: RegExp): boolean =>
  saidBy(declared, owner).some(({ kind, text }) => kind === 'name' && words.test(text));

/** The first token of the value in `key = value`. */
export function settingOf(declared: Declared, key: string, owner?: string): Token | undefined {
  const found = saidBy(declared, owner).find((token) => is(token, key) && is(beside(token, 1), '='));
  return beside(found, 2);
}

/** The module's own group, and those of the modules that are written out in it. */
export const modulesIn = (group: Token): Token[] => [
  group,
  ...contentsOf(group).items.flatMap(({ keyword, body }) => (keyword === 'mod' && body ? modulesIn(body) : [])),
];

/** The innermost symbol that a token stands in. */
export function placeOf({ symbols }: FrameworkFile, { line }: Token): CodePlace {
  const around = symbols.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const [nearest] = around.sort((a, b) => b.startLine - a.startLine || a.endLine - b.endLine);
  return { from: nearest?.name ?? '', line };
}

/** The symbol of a struct of this file, and of each of its fields that has one. */
export function symbolsOfStruct(
  { symbols }: FrameworkFile,
  { name: { text, line } }: Item,
): { place: CodePlace; ofField(field: Declared): string | undefined } | undefined {
  const own = symbols.findLast(
    (one) => one.kind === 'class' && one.startLine <= line && one.name.split('.').at(-1) === text,
  );
  if (!own) return undefined;
  return {
    place: { from: own.name, line },
    ofField: ({ name }) =>
      symbols.find((one) => one.kind === 'property' && one.name === `${own.name}.${name.text}`)?.name,
  };
}
