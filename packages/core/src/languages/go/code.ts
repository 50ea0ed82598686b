// Walks statements and expressions in order, recording what they use and giving what they stand for.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { memberExpr, positionKey } from '../expr-maker.js';
import { referToKey } from '../tree-sitter/fields.js';
import { digestCode } from '../tree-sitter/fingerprints.js';
import { asInlineHandler } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { inBlock } from '../tree-sitter/scope.js';
import { noteString, unescaped } from '../tree-sitter/strings.js';
import { type Chain, named, refer, unwritten, within, withVariable } from '../tree-sitter/walk.js';
import { type GoFile, lookUp, select } from './names.js';
import { readSignature, readType, typeName } from './types.js';

const OPENS_BLOCK = /^(block|(if|for|expression_switch|select)_statement|\w+_case)$/;

export function textOf({ type, text }: Node): string | undefined {
  if (type === 'raw_string_literal') return text.slice(1, -1);
  return type === 'interpreted_string_literal' ? unescaped(text.slice(1, -1)) : undefined;
}

function chainOf(file: GoFile, node: Node | undefined): Chain {
  if (node?.type === 'identifier') return lookUp(file, node.text);
  if (node?.type !== 'selector_expression') return unwritten(visit(file, node));
  return select(file, chainOf(file, node.get('operand')), node.get('field')?.text ?? '');
}

function visitCall(file: GoFile, call: Node): Expr {
  const written = call.get('function') ?? call.get('type');
  // `F[T](x)` looks like an index, or like a conversion.
  const isIndexed = written?.type === 'index_expression';
  const callee = isIndexed ? written.get('operand') : written;
  const args = call.get('arguments')?.children ?? call.all('operand');
  const isType = callee !== undefined && /type/.test(callee.type) && callee.type !== 'type_assertion_expression';
  const converted = isType ? readType(file, callee) : undefined;
  const chain = isType ? typeName(file, callee) : chainOf(file, callee);
  const variable = args[0] && /^os\.(Getenv|LookupEnv|Setenv)$/.test(callee?.text ?? '') ? textOf(args[0]) : undefined;
  refer(file, 'calls', withVariable(file, chain, variable), callee?.get('field') ?? call);
  if (file.eager && callee?.type !== 'parenthesized_expression')
    digestCode(file.load, call, ({ type }) => type === 'func_literal' || type === 'call_expression');
  visit(file, isIndexed ? written.get('index') : call.get('type_arguments'));
  const [first = UNKNOWN] = args.map((argument) => visit(file, argument));
  if (/^(new|make|append)$/.test(callee?.text ?? '')) return first;
  if (converted && callee?.type !== 'generic_type') return converted;
  return callee?.type === 'parenthesized_expression' ? UNKNOWN : file.make('result', chain.value);
}

/** A bare name before a colon is a field in a struct's literal, and a value in a map's. */
function visitLiteral(file: GoFile, body: Node | undefined, type: Node | undefined, made: Expr): void {
  const isCollection = type !== undefined && /(slice|array|map)_type$/.test(type.type);
  const isStruct = type?.type === 'struct_type' || file.symbols.get(type?.text ?? '')?.kind === 'class';
  for (const element of body?.children ?? []) {
    for (const part of element.type === 'keyed_element' ? element.children : [element]) {
      const inner = part.children[0];
      if (part.field === 'key' && inner?.type === 'identifier' && !isCollection)
        referToKey(file, made, { name: inner.text }, inner, true);
      if (inner?.type === 'literal_value')
        visitLiteral(
          file,
          inner,
          isCollection ? type.children.at(-1) : undefined,
          part.field === 'key' ? UNKNOWN : file.make('element', made),
        );
      else if (part.field !== 'key' || inner?.type !== 'identifier' || isCollection) visit(file, inner);
      else if (!isStruct) {
        const { value, written } = lookUp(file, inner.text);
        const isOfPackage = written > 0 && value[0] !== 'module';
        if (isOfPackage)
          refer(file, 'references', named(file.make('either', file.make('first', value, BUILTIN), UNKNOWN)), inner);
      }
    }
  }
}

/** The value of each name on the left of `a, b = …`. */
export function valuesFor(file: GoFile, count: number, right: Node | undefined): Expr[] {
  const nodes = right?.type === 'expression_list' ? right.children : right ? [right] : [];
  const values = nodes.map((node) => visit(file, node));
  const [only = UNKNOWN] = values;
  if (count <= values.length || nodes[0]?.type !== 'call_expression') return values;
  return Array.from({ length: count }, (_, at) => memberExpr(file.make, only, positionKey(at)));
}

function bindAll(file: GoFile, names: readonly Node[], values: readonly Expr[]): void {
  for (const [at, { text }] of names.entries()) {
    // `:=` only assigns to a name that this block already has.
    if (!file.scope.own(text)) file.scope.bind(text, unwritten(values[at] ?? UNKNOWN));
  }
}

/** For a `var` or `const`: the value of each of its names. */
export function readSpec(file: GoFile, spec: Node): Expr[] {
  const names = spec.all('name');
  const type = spec.get('type') && readType(file, spec.get('type'));
  const values = valuesFor(file, names.length, spec.get('value'));
  return names.map((_, at) => type ?? values[at] ?? UNKNOWN);
}

function visitDeclaring(file: GoFile, node: Node): void {
  const left = node.get('left');
  const names = left?.children ?? [];
  let values = valuesFor(file, node.type === 'range_clause' ? 1 : names.length, node.get('right'));
  if (node.type === 'range_clause') {
    const [ranged = UNKNOWN] = values;
    values = [file.make('element', ranged, 'iterated'), file.make('element', ranged)];
  }
  if (node.ofType(':=')) bindAll(file, names, values);
  else visit(file, left);
}

function visitTypeSwitch(file: GoFile, node: Node): void {
  visit(file, node.get('initializer'));
  const value = visit(file, node.get('value'));
  for (const clause of node.children.filter(({ type }) => type.endsWith('_case'))) {
    inBlock(file, () => {
      const types = clause.all('type').map((type) => readType(file, type));
      bindAll(file, node.get('alias')?.children ?? [], types.length === 1 ? types : [value]);
      for (const child of clause.children) if (child.field !== 'type') visit(file, child);
    });
  }
}

export function visitFunction(file: GoFile, node: Node): Expr {
  return inBlock(file, () => {
    const signature = readSignature(file, node);
    const eager = file.eager && node.field === 'function';
    within(file, { eager }, () => visitChildren(file, node.get('body')));
    return signature;
  });
}

function declaredBy(node: Node): Node | undefined {
  if (node.type === 'short_var_declaration' || node.type === 'range_clause') return node.get('left');
  return node.field === 'name' && /^(var|const)_spec$/.test(node.parent?.type ?? '') ? node : undefined;
}

const visitChildren = (file: GoFile, node: Node | undefined): Expr[] =>
  (node?.children ?? []).map((child) => visit(file, child));

export function visit(file: GoFile, node: Node | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
    case 'selector_expression': {
      const chain = chainOf(file, node);
      refer(file, 'references', chain, node);
      return chain.value;
    }
    case 'call_expression':
    case 'type_conversion_expression':
      return visitCall(file, node);
    case 'composite_literal': {
      const made = readType(file, node.get('type'));
      visitLiteral(file, node.get('body'), node.get('type'), made);
      return made;
    }
    case 'func_literal':
      return asInlineHandler(file, node, declaredBy, () => visitFunction(file, node));
    case 'type_assertion_expression':
      visit(file, node.get('operand'));
      return readType(file, node.get('type'));
    case 'unary_expression': {
      const operand = visit(file, node.get('operand'));
      return node.ofType('<-') ? file.make('element', operand) : operand;
    }
    case 'index_expression':
      return file.make('element', visitChildren(file, node)[0] ?? UNKNOWN);
    case 'parenthesized_expression':
    case 'slice_expression':
      return visitChildren(file, node)[0] ?? UNKNOWN;
    case 'var_spec':
    case 'const_spec':
      bindAll(file, node.all('name'), readSpec(file, node));
      return UNKNOWN;
    case 'type_spec':
    case 'type_alias':
      file.scope.bind(node.get('name')?.text ?? '', unwritten(UNKNOWN));
      return readType(file, node.get('type'));
    case 'short_var_declaration':
    case 'range_clause':
    case 'receive_statement':
      visitDeclaring(file, node);
      return UNKNOWN;
    case 'type_switch_statement':
      inBlock(file, () => visitTypeSwitch(file, node));
      return UNKNOWN;
    case 'raw_string_literal':
    case 'interpreted_string_literal':
      noteString(file, node, textOf);
      return BUILTIN;
    case 'binary_expression':
      noteString(file, node, textOf);
  }
  if (/_type$|^type_identifier$/.test(node.type)) return readType(file, node);
  if (OPENS_BLOCK.test(node.type)) inBlock(file, () => visitChildren(file, node));
  else visitChildren(file, node);
  return UNKNOWN;
}
