// Patterns and queries, which bind names to parts of a value.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { type Chain, memberOf, refer, unwritten } from '../tree-sitter/walk.js';
import { visit } from './code.js';
import type { CSharpFile } from './names.js';
import { groupOf } from './standard-library.js';
import { accessOf } from './syntax.js';
import { readType } from './types.js';

/** Binds a name, or the names of `(a, b)`. */
export function bindNames(file: CSharpFile, names: Node | undefined, value: Expr): void {
  if (names?.type === 'identifier') file.scope.bind(names.text, unwritten(value));
  else
    for (const [at, part] of (names?.children ?? []).entries())
      bindNames(file, part, memberExpr(file.make, value, positionKey(at)));
}

/** The declared type, or else `inferred` where that is `var`. */
export const typeOr = (file: CSharpFile, type: Node | undefined, inferred: Expr): Expr =>
  !type || type.text === 'var' ? inferred : readType(file, type);

/** `A.B` in `{ A.B: 1 }`. */
function propertyChain(file: CSharpFile, subject: Expr, node: Node): Chain {
  const access = accessOf(node);
  const holder = access ? propertyChain(file, subject, access.holder) : unwritten(subject);
  return memberOf(file, holder, (access?.name ?? node).text);
}

function visitSubpattern(file: CSharpFile, { children }: Node, subject: Expr): void {
  const name = children.length > 1 ? children[0] : undefined;
  const property = name && propertyChain(file, subject, name);
  if (name && property) refer(file, 'references', property, name);
  visitPattern(file, children.at(-1), property?.value ?? UNKNOWN);
}

export function visitPattern(file: CSharpFile, node: Node | undefined, subject: Expr): void {
  if (!node) return;
  if (node.type === 'declaration_pattern' || node.type === 'recursive_pattern' || node.type === 'var_pattern') {
    const value = typeOr(file, node.get('type'), subject);
    for (const part of node.children) {
      if (part.type === 'property_pattern_clause') for (const one of part.children) visitSubpattern(file, one, value);
      else if (part.type === 'positional_pattern_clause')
        for (const one of part.children) visitPattern(file, one.children.at(-1), UNKNOWN);
      else if (part.field !== 'type') bindNames(file, part, value);
    }
  } else if (node.type === 'type_pattern') readType(file, node.children[0]);
  else if (node.type === 'list_pattern')
    for (const part of node.children) visitPattern(file, part, file.make('element', subject));
  else if (node.type.endsWith('_pattern')) for (const part of node.children) visitPattern(file, part, subject);
  else visit(file, node);
}

/** `from a in b where … select …` */
export function visitQuery(file: CSharpFile, query: Node): Expr {
  const elementOf = (source: Node | undefined): Expr => file.make('element', visit(file, source), 'iterated');
  let selected = UNKNOWN;
  inBlock(file, () => {
    for (const clause of query.children) {
      const [first, second, ...rest] = clause.children.filter(({ field }) => field !== 'type');
      if (clause.type === 'identifier') bindNames(file, clause, selected);
      else if (clause.type === 'let_clause') bindNames(file, first, visit(file, second));
      else if (clause.type === 'select_clause') selected = visit(file, first);
      else if (clause.type === 'group_clause') selected = groupOf(file, visit(file, second), visit(file, first));
      else if (clause.type === 'from_clause' || clause.type === 'join_clause') {
        const element = typeOr(file, clause.get('type'), elementOf(second));
        bindNames(file, first, element);
        for (const part of rest) {
          if (part.type === 'join_into_clause') bindNames(file, part.children[0], file.make('list', element));
          else visit(file, part);
        }
      } else visit(file, clause);
    }
  });
  return file.make('list', selected);
}
