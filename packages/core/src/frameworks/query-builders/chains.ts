// Chains of calls, as query builders are written.
import { type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { findDeclaration } from '../../languages/typescript/extract/scopes.js';
import { literalText, memberAccess, uncast, wrapped } from '../../languages/typescript/extract/syntax.js';
import type { CallSite } from '../../languages/typescript/hooks.js';

export interface Link {
  method: string;
  call: Ts.CallExpression;
}

export interface Chain {
  /** What it starts from: `db`, `this.db`, `knex('users')`. */
  root: Ts.Node;
  before: Link[];
  after: Link[];
}

/** Keeps the work on an absurdly long chain linear. */
const MAX_LINKS = 100;

function nextCall(node: Ts.Node): Link | undefined {
  const access = wrapped(node).parent;
  if (!ts.isPropertyAccessExpression(access)) return undefined;
  const call = access.parent;
  return ts.isCallExpression(call) && call.expression === access ? { method: access.name.text, call } : undefined;
}

export function linksAfter(node: Ts.Node): Link[] {
  const links: Link[] = [];
  for (let link = nextCall(node); link && links.length < MAX_LINKS; link = nextCall(link.call)) links.push(link);
  return links;
}

export function linksOf(node: Ts.Node): Pick<Chain, 'root' | 'before'> {
  const before: Link[] = [];
  let root = uncast(node);
  while (ts.isCallExpression(root) && before.length < MAX_LINKS) {
    const access = memberAccess(root.expression);
    if (!access) break;
    before.unshift({ method: access.name, call: root });
    root = uncast(access.receiver);
  }
  return { root, before };
}

export const chainAround = ({ call, receiver }: CallSite): Chain => ({ ...linksOf(receiver), after: linksAfter(call) });

export const hasLink = (links: readonly Link[], methods: RegExp): boolean =>
  links.some(({ method }) => methods.test(method));

/** `db` for `this.db`, `db()` and `(tx ?? db)`. */
export function lastName(written: Ts.Node): string {
  const node = uncast(written);
  if (ts.isIdentifier(node)) return node.text;
  if (ts.isCallExpression(node)) return lastName(node.expression);
  if (ts.isBinaryExpression(node)) return lastName(node.right);
  return memberAccess(node)?.name ?? '';
}

const DATABASE_NAME = /knex|kysely|drizzle|prisma|^[_#$]*(?:db|database|tx|trx|txn|transaction|pg|sql|orm|qb)$/i;

export const isDatabaseName = (name: string): boolean =>
  DATABASE_NAME.test(name) || /[a-z](?:Db|DB|Database|Trx|Tx)$/.test(name);

export const isNamedAsDatabase = (node: Ts.Node): boolean => isDatabaseName(lastName(node));

/** What a variable of this file was given, if `node` is its name. */
export function initializerOf(file: FileContext, node: Ts.Node): Ts.Node | undefined {
  const declaration = ts.isIdentifier(node) ? findDeclaration(file, node.text, node, 'value') : undefined;
  const given = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return given && uncast(given);
}

/** Whether `name` is declared by a `.with(name, …)` in the function around `use`, outside that expression's own body. */
export function isCommonTable(file: FileContext, use: Ts.Node, name: string): boolean {
  let scope: Ts.Node = file.source;
  for (let node: Ts.Node | undefined = use; node; node = node.parent) if (ts.isFunctionLike(node)) scope = node;
  if (!file.source.text.slice(scope.pos, scope.end).includes('.with')) return false;
  const declares = (node: Ts.Node): boolean | undefined => {
    const method = ts.isCallExpression(node) ? memberAccess(node.expression)?.name : undefined;
    if (method && /^with(?:Recursive|(?:Not)?Materialized)?$/.test(method)) {
      const { arguments: parts } = node as Ts.CallExpression;
      const isInBody = use.pos >= parts.pos && use.end <= parts.end;
      if (literalText(parts[0])?.split('(')[0] === name && (!isInBody || method === 'withRecursive')) return true;
    }
    return ts.forEachChild(node, declares);
  };
  return Boolean(declares(scope));
}
