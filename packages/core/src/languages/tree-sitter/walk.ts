// What every language's walk over its code shares: where it is, and how it records a use.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { Extension, ImportKind, ReferenceFact, ReferenceKind, SymbolFact } from '../../model/facts.js';
import type { MemberKey } from '../../model/members.js';
import { getOrCreate } from '../../support/collections.js';
import { TokenDigest } from '../../support/hash.js';
import { entryOf, memberExpr, positionKey } from '../expr-maker.js';
import type { SourceFile } from './file.js';
import { type Node, typesMatching } from './node.js';

/** What `a.b.c` stands for, and how many of its levels name something: a local variable does not. */
export interface Chain {
  value: Expr;
  written: number;
  /** The field that a bare name stands for. `value` is what it holds. */
  field?: Expr;
}

export const unwritten = (value: Expr): Chain => ({ value, written: 0 });
export const named = (value: Expr): Chain => ({ value, written: 1 });

export interface Walk extends SourceFile {
  /** The enclosing symbol; empty at the top of the file. */
  from: string;
  /** The code here runs as the file loads. */
  eager: boolean;
  typeOnly: boolean;
  /** Of the code that runs as the file loads. */
  load: TokenDigest;
  /** Only the first mention of a thing in a symbol is kept; every call is. Each bit is one way to mention it. */
  mentioned: Map<string, Map<Expr, number>>;
  /** Later mentions are kept too, and the imports of names that are used. The index has no need of those. */
  keepsEveryUse: boolean;
}

export function startWalk(file: SourceFile, keepsEveryUse: boolean): Walk {
  const load = new TokenDigest();
  return { ...file, from: '', eager: false, typeOnly: false, load, mentioned: new Map(), keepsEveryUse };
}

/** Runs `work` with some of the walk's state changed. */
export function within<State extends Walk, T>(walk: State, changes: Partial<State>, work: () => T): T {
  const before: Partial<State> = {};
  for (const key in changes) before[key] = walk[key];
  Object.assign(walk, changes);
  const result = work();
  Object.assign(walk, before);
  return result;
}

/** Runs `work` once for each symbol whose code the node is, or else for the enclosing one. */
export function asOwner(walk: Walk, node: Node, work: (symbol?: SymbolFact) => void): void {
  const owners = walk.owners.get(node);
  if (!owners) work();
  else for (const symbol of owners) within(walk, { from: symbol.name }, () => work(symbol));
}

type Use = Pick<ReferenceFact, 'kind' | 'target' | 'written' | 'isWrite'>;

export function addReference(walk: Walk, { kind, target, written, isWrite }: Use, at: Node): void {
  const { from, typeOnly } = walk;
  if (kind === 'references' && !walk.keepsEveryUse) {
    // A key stands for less than the same member does when it is written out, so it must not hide that.
    const way = 1 << ((typeOnly ? 1 : 0) | (isWrite ? 2 : 0) | (written === 0 ? 4 : 0));
    const mentioned = getOrCreate(walk.mentioned, from, () => new Map<Expr, number>());
    const ways = mentioned.get(target) ?? 0;
    if (ways & way) return;
    mentioned.set(target, ways | way);
  }
  const eager = walk.eager && from !== '' && kind === 'calls';
  const reference: ReferenceFact = { from, kind, line: at.line, target, written, typeOnly, eager };
  if (isWrite) reference.isWrite = true;
  walk.facts.references.push(reference);
}

const groupsTargets = typesMatching(
  /^(expression_list|pattern_list|(tuple|list)_pattern|(tuple|parenthesized)_expression)$/,
);
const changesOperand = typesMatching(/^((inc|dec|delete)_statement|update_expression|as_pattern_target)$/);
const setsLeft = typesMatching(/assignment|^(range_clause|for_statement)$/);

/** Whether the code gives this expression a value. */
export function isAssignedTo({ parent, field }: Node): boolean {
  if (!parent) return false;
  if (groupsTargets(parent.type)) return isAssignedTo(parent);
  return field === 'left' ? setsLeft(parent.type) : changesOperand(parent.type);
}

export function refer(walk: Walk, kind: ReferenceKind, { value: target, written }: Chain, at: Node): void {
  at.refersTo ??= target;
  if (written === 0 || target === BUILTIN || target === UNKNOWN) return;
  addReference(walk, { kind, target, written, isWrite: kind === 'references' && isAssignedTo(at) }, at);
}

export function memberOf({ make }: SourceFile, { value, written }: Chain, key: string | MemberKey): Chain {
  return { value: memberExpr(make, value, typeof key === 'string' ? { name: key } : key), written: written + 1 };
}

/** A member's name or key, and its value. */
export type Entry = readonly [key: string | MemberKey, value: Expr];

export function objectOf({ make }: SourceFile, entries: readonly Entry[]): Expr {
  return make(
    'object',
    ...entries.flatMap(([key, value]) => (typeof key === 'string' ? [key, value] : entryOf(make, key, value))),
  );
}

/** A tuple, or the several results of one call. */
export function tupleOf(file: SourceFile, values: readonly Expr[]): Expr {
  return objectOf(
    file,
    values.map((value, at) => [positionKey(at), value]),
  );
}

export function addImport(walk: Walk, specifier: string, kind: ImportKind, at: Node, from?: string): void {
  walk.facts.imports.push({ specifier, kind, line: at.line, typeOnly: walk.typeOnly, from });
}

/** Reading an environment variable is recorded as a member of the reader, so that its name reaches the graph. */
export function withVariable(file: SourceFile, reader: Chain, name: string | undefined): Chain {
  return name && /^\w+$/.test(name) ? memberOf(file, reader, name) : reader;
}

/** The first of these that is the project's; failing that, the last. */
export function firstOf({ make }: SourceFile, options: readonly Expr[]): Expr {
  return options.length > 1 ? make('first', ...options) : (options[0] ?? UNKNOWN);
}

/** Adds members to a type that may be declared in another file. `keys` are the `extensionKey`s of the types that it names. */
export function addExtension(
  { facts }: SourceFile,
  extension: Extension,
  keys: { owner: string; trait?: string },
): void {
  facts.extensions ??= [];
  const position = String(facts.extensions.push(extension) - 1);
  for (const [role, key] of Object.entries(keys)) if (key) facts.provides.push([`${key} ${role}`, position]);
}
