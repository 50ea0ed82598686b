// Walks statements in order, binding the variables that they declare.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { type Node, typesMatching } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { asOwner, named, unwritten } from '../tree-sitter/walk.js';
import { readAttribute } from './calls.js';
import { addOverload, readFunction, readSignature } from './classes.js';
import { visit, visitChildren } from './code.js';
import type { CSharpFile } from './names.js';
import { bindNames, typeOr, visitPattern } from './patterns.js';
import { firstKnown } from './standard-library.js';
import { declaratorsOf, initializerOf, simpleName } from './syntax.js';
import { readType } from './types.js';

const opensBlock = typesMatching(/^(for|using|fixed|while)_statement$|^(catch_clause|switch_body)$/);
const hasNoCode = typesMatching(/^(goto_statement|preproc_(?!if|el)\w+|interpolation_\w+|string_content)$/);

function visitVariables(file: CSharpFile, node: Node): void {
  const type = node.get('type');
  const declared = typeOr(file, type, UNKNOWN);
  for (const declarator of declaratorsOf(node)) {
    const given = visit(file, initializerOf(declarator), declared);
    bindNames(file, declarator.children[0], type?.text === 'var' ? given : declared);
  }
}

/** A local function can be called above its declaration. */
export function bindLocalFunctions(file: CSharpFile, statements: readonly Node[]): void {
  for (const node of statements) {
    if (node.type !== 'local_function_statement') continue;
    const [symbol] = file.owners.get(node) ?? [];
    const signature = (): Expr => inBlock(file, () => readSignature(file, node, `${file.from} local`));
    file.scope.bind(simpleName(node), symbol ? named(file.make('symbol', symbol.name)) : unwritten(signature()));
  }
}

export function visitSwitch(file: CSharpFile, arms: readonly Node[], subject: Expr, expected: Expr): Expr {
  const results = arms.map(({ children, type }) => {
    const values = children.map((part) => {
      if (!part.type.endsWith('_pattern')) return visit(file, part, type === 'switch_section' ? UNKNOWN : expected);
      visitPattern(file, part, subject);
      return UNKNOWN;
    });
    return values.at(-1);
  });
  return firstKnown(file, results.slice(0, 2));
}

export function visitStatement(file: CSharpFile, node: Node): void {
  switch (node.type) {
    case 'block':
      inBlock(file, () => {
        bindLocalFunctions(file, node.children);
        visitChildren(file, node);
      });
      return;
    case 'variable_declaration':
      visitVariables(file, node);
      return;
    case 'foreach_statement':
      inBlock(file, () => {
        const [left, element] = [node.get('left'), file.make('element', visit(file, node.get('right')), 'iterated')];
        if (left?.type === 'tuple_expression') visit(file, left, element);
        else bindNames(file, left, typeOr(file, node.get('type'), element));
        visit(file, node.get('body'));
      });
      return;
    case 'switch_statement': {
      const subject = visit(file, node.children[0]);
      inBlock(file, () => visitSwitch(file, node.get('body')?.children ?? [], subject, UNKNOWN));
      return;
    }
    case 'catch_declaration':
      bindNames(file, node.get('name'), readType(file, node.get('type')));
      return;
    case 'local_function_statement':
      asOwner(file, node, (symbol) => {
        const signature = readFunction(file, node);
        if (symbol) addOverload(file, symbol, signature);
      });
      return;
    case 'return_statement':
      visitChildren(file, node, file.returns);
      return;
    case 'yield_statement':
      visitChildren(file, node, file.make('element', file.returns));
      return;
    case 'labeled_statement':
      visit(file, node.children.at(-1));
      return;
    case 'attribute':
      readAttribute(file, node);
      return;
  }
  if (opensBlock(node.type)) inBlock(file, () => visitChildren(file, node));
  else if (!hasNoCode(node.type)) visitChildren(file, node);
}
