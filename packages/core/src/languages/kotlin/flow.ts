// Branches and loops, and the types that their checks show.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { eitherOf } from '../expr-maker.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { unwritten } from '../tree-sitter/walk.js';
import { applyOperator } from './calls.js';
import { bindVariables, visit } from './code.js';
import { castKey, type KotlinFile } from './names.js';
import { childrenOf, nameOf } from './syntax.js';

/** From here to the end of the block, the expression is also of that type. */
export function narrow(file: KotlinFile, subject: Node | undefined, type: Expr): void {
  if (!subject || type === UNKNOWN) return;
  const written = subject.type === 'variable_declaration' ? nameOf(subject) : subject.text;
  const local = file.scope.find(written)?.value;
  if (local) file.scope.bind(written, unwritten(local === UNKNOWN ? type : file.make('all', type, local)));
  else file.scope.bind(castKey(written), unwritten(type));
}

export function withCast(file: KotlinFile, node: Node, value: Expr): Expr {
  const cast = node.end - node.start < 80 ? file.scope.find(castKey(node.text))?.value : undefined;
  return cast ? file.make('all', cast, value) : value;
}

export function visitIf(file: KotlinFile, node: Node): Expr {
  const [condition, ...branches] = node.children;
  // After `if (shape !is Circle) return`, what the check has shown holds for the rest of the block.
  if (condition && /!is\b|!\(/.test(condition.text)) {
    visit(file, condition);
    return eitherOf(
      file.make,
      branches.map((branch) => visit(file, branch)),
    );
  }
  const first = inBlock(file, () => [visit(file, condition), visit(file, branches[0])][1] ?? UNKNOWN);
  return eitherOf(file.make, [first, ...branches.slice(1).map((branch) => visit(file, branch))]);
}

function visitEntry(file: KotlinFile, entry: Node, subject: Node | undefined): Expr {
  const [test, other] = childrenOf(entry, 'type_test');
  let result: Expr = BUILTIN;
  for (const part of entry.children) {
    result = visit(file, part);
    if (part === test && !other && !part.text.startsWith('!')) narrow(file, subject, result);
  }
  return result;
}

export function visitWhen(file: KotlinFile, node: Node): Expr {
  const head = node.ofType('when_subject');
  const [variable, subject] = [head?.ofType('variable_declaration'), head?.children.at(-1)];
  const value = visit(file, subject);
  if (variable) bindVariables(file, variable, value);
  const entries = node.children.filter((child) => child !== head);
  return eitherOf(
    file.make,
    entries.map((entry) => inBlock(file, () => visitEntry(file, entry, variable ?? subject))),
  );
}

export function visitLoop(file: KotlinFile, node: Node): void {
  const [variable, range, ...body] = node.children.filter(({ type }) => type !== 'label');
  const value = visit(file, range);
  applyOperator(file, range?.parent ?? node, value, 'iterator', [], 'references');
  if (variable) bindVariables(file, variable, file.make('element', value, 'iterated'));
  for (const part of body) visit(file, part);
}
