// Notes the columns that a query names as it is read, and gives each to its table once all the aliases are known.
import { getOrCreate } from '../../support/collections.js';
import { isColumn, isStar, isWord, mayHoldNames, spellingOf } from './names.js';
import type { SqlAccess } from './reading.js';
import type { Token } from './tokens.js';

/** What a query takes rows from. A subquery, a function or a common table expression has no access. */
interface Source {
  /** Its alias, or else its own name, in lower case. */
  name: string;
  access?: SqlAccess;
}

/** One SELECT, INSERT, UPDATE or DELETE. */
export interface Scope {
  outer?: Scope;
  sources: Source[];
  /** What it writes. */
  target?: SqlAccess;
  /** The names that it gives its results, in lower case. */
  aliases: Set<string>;
  /** It has `*`, or a part that is not known. */
  isWide: boolean;
}

/** What names mean here. `set`: the first of each item is written. `targets`: all are. `order`: aliases come first. */
export type Clause = 'select' | 'filter' | 'order' | 'set' | 'targets' | 'none';

export interface Mention {
  scope: Scope;
  clause: Clause;
  /** The parts of a dotted name, of which the last may be `*`. */
  parts: string[];
  isWritten: boolean;
  /** It may be a variable, or a string in double quotes. */
  isDoubtful: boolean;
}

/** `sure`: it is this table's. `shared`: it is that of one of several. `doubtful`: it may be no column at all. */
type Certainty = 'sure' | 'shared' | 'doubtful';
type Names = Record<Certainty | 'written', Set<string>>;

const UNFINISHED = /^(where|and|or|set|by|on|,|\(|join)$/;

export const isUnfinished = (tokens: readonly Token[]): boolean => UNFINISHED.test(tokens.at(-1)?.key ?? '');

function dottedName(tokens: readonly Token[], start: number): string[] {
  const parts: string[] = [];
  let at = start;
  for (; tokens[at + 1]?.key === '.' && tokens[at + 2]; at += 2) parts.push(spellingOf(tokens[at] as Token));
  const last = tokens[at] as Token;
  const isName = last.kind === 'word' || isWord(last) || last.key === '*';
  return isName && tokens[at + 1]?.key !== '(' ? [...parts, spellingOf(last)] : [];
}

/** For a token that is no table's name or alias. */
export function mentionAt(tokens: readonly Token[], at: number, scope: Scope, clause: Clause): Mention | undefined {
  const token = tokens[at] as Token;
  const [before = '', after] = [tokens[at - 1]?.key, tokens[at + 1]?.key];
  if (isStar(tokens, at) || mayHoldNames(tokens, at) || token.key === 'natural') scope.isWide = true;
  if (clause === 'none' || before === '.' || before === ':' || !isWord(token)) return undefined;
  if (after !== '.' && !isColumn(tokens, at)) {
    if (clause === 'select' && after !== '(') scope.aliases.add(token.text.toLowerCase());
    return undefined;
  }
  const parts = dottedName(tokens, at);
  const isWritten = clause === 'targets' || (clause === 'set' && /^(set|update|,)$/.test(before));
  const isDoubtful = token.kind === 'quoted' && (/^(=|>|like|then|else)$/.test(before) || /\W/.test(token.text));
  return parts.length > 0 ? { scope, clause, parts, isWritten, isDoubtful } : undefined;
}

function sourceNamed(scope: Scope | undefined, name: string): Source | undefined {
  return scope && (scope.sources.findLast((source) => source.name === name) ?? sourceNamed(scope.outer, name));
}

interface Resolving {
  names: Map<SqlAccess, Names>;
  wide: Set<SqlAccess>;
  /** Those of all scopes. */
  aliases: Set<string>;
  hasVariables: boolean;
}

function give({ names }: Resolving, access: SqlAccess, kind: keyof Names, name: string): void {
  const empty = (): Names => ({ sure: new Set(), shared: new Set(), doubtful: new Set(), written: new Set() });
  getOrCreate(names, access, empty)[kind].add(name);
}

function resolveQualified(resolving: Resolving, { scope, parts, isWritten }: Mention): void {
  for (const [at, column] of parts.slice(1).entries()) {
    const access = sourceNamed(scope, (parts[at] as string).toLowerCase())?.access;
    if (!access) continue;
    const owner = isWritten && scope.target && scope.target.name === access.name ? scope.target : access;
    if (column === '*') resolving.wide.add(access);
    else give(resolving, owner, isWritten ? 'written' : 'sure', column);
    // MySQL updates any of the tables that it joins.
    if (isWritten) owner.verb = 'write';
    return;
  }
}

function resolveBare(resolving: Resolving, mention: Mention): void {
  const { clause, parts, isWritten, isDoubtful } = mention;
  const name = parts[0] as string;
  const folded = name.toLowerCase();
  let { scope } = mention;
  if (isWritten) {
    if (scope.target) give(resolving, scope.target, 'written', name);
    return;
  }
  if (clause === 'order' && scope.aliases.has(folded)) return;
  // As in `row_to_json(u)`.
  const row = sourceNamed(scope, folded);
  if (row?.access) resolving.wide.add(row.access);
  while (scope.sources.length === 0 && scope.outer) scope = scope.outer;
  const tables = new Set(scope.sources.map(({ access }) => access?.name?.toLowerCase()));
  const isAlias = (tables.has(undefined) ? resolving : scope).aliases.has(folded);
  const mayBeOther =
    isDoubtful || row || resolving.hasVariables || (isAlias && (clause !== 'select' || tables.size > 1));
  const kind = mayBeOther ? 'doubtful' : tables.size > 1 ? 'shared' : 'sure';
  for (const { access } of scope.sources) if (access) give(resolving, access, kind, name);
}

/** Sets each access's `columns`, and gives a further access for each set of names that are less sure to be its table's. */
export function resolveColumns(
  scopes: readonly Scope[],
  mentions: readonly Mention[],
  hasVariables: boolean,
): SqlAccess[] {
  const aliases = new Set(scopes.flatMap((scope) => [...scope.aliases]));
  const resolving: Resolving = { names: new Map(), wide: new Set(), aliases, hasVariables };
  for (const mention of mentions) (mention.parts.length > 1 ? resolveQualified : resolveBare)(resolving, mention);
  const accessesOf = ({ sources }: Scope): SqlAccess[] => sources.flatMap(({ access }) => access ?? []);
  for (const access of scopes.filter(({ isWide }) => isWide).flatMap(accessesOf)) resolving.wide.add(access);
  return [...new Set(scopes.flatMap(accessesOf))].flatMap((access) => {
    const { sure = [], written = [], shared = [], doubtful = [] } = resolving.names.get(access) ?? {};
    const isNarrow = !resolving.wide.has(access);
    access.columns = { reads: [...sure], writes: [...written], isNarrow, undeclared: 'exact' };
    const further = (reads: string[], undeclared?: 'possible'): SqlAccess[] =>
      reads.length > 0 && access.name ? [{ ...access, columns: { reads, isNarrow, undeclared } }] : [];
    return [...further([...shared], 'possible'), ...further([...doubtful])];
  });
}
