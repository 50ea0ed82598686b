// Walks statements and expressions in order, recording what they use and giving what they stand for.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { referToKey } from '../tree-sitter/fields.js';
import { asInlineHandler } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { noteString, unescaped } from '../tree-sitter/strings.js';
import { addImport, type Chain, memberOf, refer, tupleOf, unwritten, withVariable } from '../tree-sitter/walk.js';
import { referFromFormatMacro } from './formats.js';
import { readBlock } from './items.js';
import { wrappedBlocks } from './macros.js';
import { fieldKey, isCapitalised, type RustFile, segmentsOf } from './paths.js';
import { bindPattern } from './patterns.js';
import { referToMacro, scanTokens } from './tokens.js';
import { instanceOf, isPointer, readPath, readType } from './types.js';

const PASSES_ELEMENTS =
  /^(map|map_or|and_then|filter|filter_map|flat_map|for_each|find|any|all|position|retain|is_some_and|\w+_by_key)$/;

export function textOf({ type, text }: Node): string | undefined {
  if (type === 'raw_string_literal') return text.replace(/^[a-z]+#*"|"#*$/g, '');
  return type === 'string_literal' ? unescaped(text.replace(/^[a-z]?"|"$/g, '')) : undefined;
}

const isPath = (node: Node): boolean => /^(identifier|scoped_identifier|self)$/.test(node.type);

function chainOf(file: RustFile, node: Node | undefined, isCalled = false): Chain {
  if (node?.type === 'generic_function') {
    readType(file, node.get('type_arguments'));
    return chainOf(file, node.get('function'), isCalled);
  }
  if (node && isPath(node)) return readPath(file, node);
  if (node?.type !== 'field_expression') return unwritten(visit(file, node));
  const name = node.get('field')?.text ?? '';
  return memberOf(file, chainOf(file, node.get('value')), isCalled && !/^\d/.test(name) ? name : fieldKey(name));
}

/** Binds the parameters of a function or a closure. `first` is what an untyped first one holds. */
export function bindParameters(file: RustFile, list: Node | undefined, first: Expr = UNKNOWN): void {
  for (const [at, parameter] of (list?.children ?? []).entries()) {
    if (parameter.type === 'parameter')
      bindPattern(file, parameter.get('pattern'), readType(file, parameter.get('type')));
    else if (list?.type === 'closure_parameters') bindPattern(file, parameter, at === 0 ? first : UNKNOWN);
  }
}

const declaredBy = (node: Node): Node | undefined =>
  /^(let_declaration|let_condition|for_expression)$/.test(node.type) ? node.get('pattern') : undefined;

function visitClosure(file: RustFile, closure: Node, element?: Expr): Expr {
  const read = (): Expr => {
    bindParameters(file, closure.get('parameters'), element);
    readType(file, closure.get('return_type'));
    return file.make('function', visit(file, closure.get('body')));
  };
  return asInlineHandler(file, closure, declaredBy, () => inBlock(file, read));
}

function visitCall(file: RustFile, call: Node): Expr {
  const written = call.get('function');
  const plain = written?.type === 'generic_function' ? written.get('function') : written;
  const callee = chainOf(file, written, true);
  const segments = plain && isPath(plain) ? segmentsOf(plain) : [];
  const name = segments.at(-1) ?? plain?.get('field')?.text ?? '';
  const holder = callee.value[0] === 'member' ? callee.value[1] : UNKNOWN;
  const args = call.get('arguments')?.children ?? [];
  const variable = segments.at(-2) === 'env' && args[0] ? textOf(args[0]) : undefined;
  // A variant is data, though it is written like a call.
  const isVariant = isCapitalised(name) && isCapitalised(segments.at(-2) ?? '');
  refer(
    file,
    isVariant ? 'references' : 'calls',
    withVariable(file, callee, variable),
    plain?.get('field') ?? plain?.get('name') ?? call,
  );
  const element =
    segments.length === 0 && PASSES_ELEMENTS.test(name) ? file.make('element', holder, 'iterated') : UNKNOWN;
  const [first = UNKNOWN] = args.map((argument) =>
    argument.type === 'closure_expression' ? visitClosure(file, argument, element) : visit(file, argument),
  );
  if (name === 'Some' || name === 'Ok') return file.make('list', first);
  if (/^(new|pin|clone)$/.test(name) && isPointer(segments.at(-2) ?? '', holder)) return first;
  if (name === 'default' && segments.length > 1 && holder !== BUILTIN) return instanceOf(file, holder);
  return name === 'clone' && segments.length === 0 ? holder : file.make('result', callee.value);
}

function visitMacro(file: RustFile, node: Node): Expr {
  const segments = segmentsOf(node.get('macro'));
  const name = segments.at(-1) ?? '';
  const tokens = node.ofType('token_tree');
  const code = tokens?.ofType('array_expression');
  const text = code?.children[0] && textOf(code.children[0]);
  referToMacro(file, segments, node);
  if (text && /^include(_str|_bytes)?$/.test(name)) addImport(file, `./${text}`, 'mention', node, file.from);
  if (tokens) referFromFormatMacro(file, name, code ?? tokens);
  if (code) {
    // In `format!("{a}", a = b)` and its like, `a` is a label.
    const withoutLabel = (argument: Node): Node | undefined =>
      argument.type === 'assignment_expression' && argument.get('left')?.type === 'identifier'
        ? argument.get('right')
        : argument;
    const [first = UNKNOWN] = code.children.map((argument) => visit(file, withoutLabel(argument)));
    return name === 'vec' ? file.make('list', first) : name === 'format' ? BUILTIN : UNKNOWN;
  }
  // Wrapped items are read with the block that the macro stands in.
  if (!isItemPlace(node)) for (const block of wrappedBlocks(node)) readBlock(file, block);
  if (tokens) scanTokens(file, tokens, (literal) => visit(file, literal));
  return UNKNOWN;
}

function isItemPlace({ parent }: Node): boolean {
  return /^(source_file|declaration_list|block|expression_statement)$/.test(parent?.type ?? '');
}

function visitStruct(file: RustFile, literal: Node): Expr {
  visit(file, literal.get('body'));
  const made = readType(file, literal.get('name'));
  for (const entry of literal.get('body')?.children ?? []) {
    const key = entry.type === 'shorthand_field_initializer' ? entry.children.at(-1) : entry.get('field');
    if (key) referToKey(file, made, fieldKey(key.text), key, true);
  }
  return made;
}

function visitMatch(file: RustFile, node: Node): void {
  const value = visit(file, node.get('value'));
  for (const arm of node.get('body')?.children ?? []) {
    inBlock(file, () => {
      bindPattern(file, arm.get('pattern'), value);
      visit(file, arm.get('pattern')?.get('condition'));
      visit(file, arm.get('value'));
    });
  }
}

function visitBinding(file: RustFile, node: Node): void {
  const given = visit(file, node.get('value'));
  visit(file, node.get('alternative'));
  const declared = readType(file, node.get('type'));
  const isLoop = node.type === 'for_expression';
  bindPattern(
    file,
    node.get('pattern'),
    isLoop ? file.make('element', given, 'iterated') : node.get('type') ? declared : given,
  );
  visit(file, node.get('body'));
}

const visitChildren = (file: RustFile, node: Node): Expr[] => node.children.map((child) => visit(file, child));

function visitStatement(file: RustFile, node: Node): void {
  switch (node.type) {
    case 'let_declaration':
    case 'let_condition':
      visitBinding(file, node);
      return;
    case 'for_expression':
      inBlock(file, () => visitBinding(file, node));
      return;
    case 'match_expression':
      visitMatch(file, node);
      return;
    case 'if_expression':
    case 'while_expression':
      // What the condition binds is not seen by `else`.
      inBlock(file, () => node.children.map((child) => child.field !== 'alternative' && visit(file, child)));
      visit(file, node.get('alternative'));
      return;
    case 'attribute_item':
    case 'inner_attribute_item':
    case 'label':
      return;
    default:
      visitChildren(file, node);
  }
}

export function visit(file: RustFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'scoped_identifier':
    case 'self':
    case 'generic_function':
    case 'field_expression': {
      const chain = chainOf(file, node);
      refer(file, 'references', chain, node);
      return chain.value;
    }
    case 'call_expression':
      return visitCall(file, node);
    case 'macro_invocation':
      return visitMacro(file, node);
    case 'closure_expression':
      return visitClosure(file, node);
    case 'block':
      return readBlock(file, node);
    case 'struct_expression':
      return visitStruct(file, node);
    case 'type_cast_expression':
      visit(file, node.get('value'));
      return readType(file, node.get('type'));
    case 'reference_expression':
    case 'await_expression':
    case 'parenthesized_expression':
    case 'unary_expression':
    case 'unsafe_block':
      return visitChildren(file, node).at(-1) ?? UNKNOWN;
    case 'try_expression':
    case 'index_expression': {
      const [holder = UNKNOWN] = visitChildren(file, node);
      return node.ofType('range_expression') ? holder : file.make('element', holder);
    }
    case 'tuple_expression':
      return tupleOf(file, visitChildren(file, node));
    case 'string_literal':
    case 'raw_string_literal':
      noteString(file, node, textOf);
      return BUILTIN;
  }
  visitStatement(file, node);
  return UNKNOWN;
}
