// Walks the code and records each name that it uses, from the symbol that it belongs to.
import { UNKNOWN } from '../../model/expr.js';
import type { ReferenceKind, SymbolFact } from '../../model/facts.js';
import { HOLE } from '../../model/traced.js';
import { asField, referToKey } from '../tree-sitter/fields.js';
import { digestCode } from '../tree-sitter/fingerprints.js';
import type { Node } from '../tree-sitter/node.js';
import { noteString, unescaped } from '../tree-sitter/strings.js';
import { addImport, asOwner, type Chain, named, refer, unwritten, within, withVariable } from '../tree-sitter/walk.js';
import { pathValue } from './annotations.js';
import { visitDecorator } from './decorators.js';
import { basesOf } from './describe.js';
import { noteDottedString, noteDynamicImport } from './dynamic.js';
import { importsOf, isPackageFile } from './imports.js';
import { registersHandler } from './nested-handlers.js';
import { type Binding, findBinding, type PythonFile } from './scopes.js';
import { argumentsOf, isMainGuard, isTypeCheckingBlock, lastName, plainString, typeArguments } from './syntax.js';
import { nameValue, valueOfNode } from './values.js';

const READS_ENVIRONMENT = /^(os\.)?(getenv|environ(\.(get|pop|setdefault))?)$/;

function isWritten({ symbol, origins }: Binding, name: string): boolean {
  return (
    symbol !== undefined || origins.some(({ kind }) => kind === 'import' || (kind === 'parameter' && name === 'cls'))
  );
}

/** Whatever a chain starts from is walked too. */
function chainOf(file: PythonFile, node: Node): Chain & { typeOnly?: boolean } {
  const value = valueOfNode(file, node);
  const holder = node.type === 'attribute' ? node.get('object') : undefined;
  if (holder) {
    for (const { attribute } of file.hooks) attribute?.(file, node);
    const inner = chainOf(file, holder);
    return { value, written: inner.written + 1, typeOnly: inner.typeOnly };
  }
  if (node.type !== 'identifier') {
    visit(file, node);
    return unwritten(value);
  }
  const binding = findBinding(file, node.text, node);
  if (!binding) return { value, written: file.facts.openScopes.length > 0 || node.text === 'open' ? 1 : 0 };
  binding.isUsed = true;
  return { value, written: isWritten(binding, node.text) ? 1 : 0, typeOnly: binding.typeOnly };
}

export function use(file: PythonFile, node: Node, kind: ReferenceKind, variable?: Node): void {
  const chain = chainOf(file, node);
  const name = variable && READS_ENVIRONMENT.test(node.text) ? plainString(variable) : undefined;
  const at = kind === 'calls' ? (node.get('attribute') ?? node) : node;
  if (chain.typeOnly && kind === 'references') within(file, { typeOnly: true }, () => refer(file, kind, chain, at));
  else refer(file, kind, withVariable(file, chain, name), at);
}

function visitAll(file: PythonFile, nodes: readonly (Node | undefined)[]): void {
  for (const node of nodes) if (node) visit(file, node);
}

/** Names in quotes count too, apart from the values of `Literal` and the notes of `Annotated`. */
function visitAnnotation(file: PythonFile, node: Node): void {
  const name = lastName(node);
  if (node.type === 'string') {
    for (const [path] of node.text.replace(/Literal\[[^\]]*\]/g, '').matchAll(/[\p{L}_][\p{L}\p{N}_.]*/gu)) {
      const [first = '', ...rest] = path.split('.');
      const binding = findBinding(file, first, node);
      if (binding) binding.isUsed = true;
      const chain = { value: pathValue(file, nameValue(file, first, node), rest), written: rest.length + 1 };
      within(file, { typeOnly: Boolean(binding?.typeOnly) }, () => refer(file, 'references', chain, node));
    }
  } else if (node.type !== 'type' && (name === 'Literal' || name === 'Annotated') && typeArguments(node).length > 0) {
    const [first, ...rest] = typeArguments(node);
    if (first && name === 'Annotated') visitAnnotation(file, first);
    visitAll(file, [node.children[0], ...(name === 'Literal' ? [first] : []), ...rest]);
  } else if (/type|^(subscript|binary_operator|list)$/.test(node.type)) {
    for (const child of node.children) visitAnnotation(file, child);
  } else visit(file, node);
}

/** `User(email=x)` sets a field. Only what is called like a class is tried, as most keywords are a function's. */
function referToKeywords(file: PythonFile, call: Node, callee: Node): void {
  if (!/^(_*\p{Lu}|cls$)/u.test(lastName(callee))) return;
  for (const argument of call.get('arguments')?.children ?? []) {
    const name = argument.type === 'keyword_argument' ? argument.get('name')?.text : undefined;
    if (name) referToKey(file, valueOfNode(file, callee), { name }, argument, true);
  }
}

/** `case User(email=x)` reads one. */
function referToPatternKeys(file: PythonFile, pattern: Node): void {
  const [type, ...parts] = pattern.children;
  const [first = '', ...rest] = type?.children.map(({ text }) => text) ?? [];
  const holder = pathValue(file, nameValue(file, first, pattern), rest);
  for (const part of parts) {
    const name = (part.ofType('keyword_pattern') ?? part.children[0]?.children[0]?.ofType('keyword_pattern'))
      ?.children[0];
    if (name) referToKey(file, holder, { name: name.text }, name, false);
  }
}

function visitCall(file: PythonFile, call: Node): void {
  const callee = call.get('function');
  if (!callee) return;
  const name = lastName(callee);
  const args = argumentsOf(call);
  const first = args[0];
  const second = args[1];
  if (name === 'import_module' || name === '__import__') noteDynamicImport(file, call);
  else if (callee.text === 'getattr' && first && second) {
    const member = plainString(second);
    const holder = valueOfNode(file, first);
    refer(file, 'references', named(member ? file.make('member', holder, member) : file.make('element', holder)), call);
  }
  for (const hooks of file.hooks) hooks.call?.(file, call);
  if (file.eager) digestCode(file.load, call, ({ type }) => type === 'lambda' || type === 'call');
  // `Box[int](…)` calls `Box`.
  const generic = callee.type === 'subscript' && /^[A-Z][a-z]/.test(lastName(callee)) ? callee.get('value') : undefined;
  use(file, generic ?? callee, 'calls', first);
  referToKeywords(file, call, generic ?? callee);
  visitAll(file, [call.get('arguments'), ...(generic ? callee.all('subscript') : [])]);
}

function visitFunction(file: PythonFile, definition: Node): void {
  for (const parameter of definition.get('parameters')?.children ?? [])
    visitAll(file, [parameter.get('type'), parameter.get('value')]);
  visitAll(file, [definition.get('return_type')]);
  for (const hooks of file.hooks) hooks.definition?.(file, definition);
  within(file, { eager: false }, () => visitAll(file, [definition.get('body')]));
}

function visitClass(file: PythonFile, definition: Node): void {
  const isSymbol =
    file.owners.has(definition) || (definition.parent !== undefined && file.owners.has(definition.parent));
  for (const base of basesOf(definition)) use(file, base, isSymbol ? 'extends' : 'references');
  for (const hooks of file.hooks) hooks.definition?.(file, definition);
  const plain = new Set(basesOf(definition));
  visitAll(file, [
    ...(definition.get('superclasses')?.children ?? []).filter((base) => !plain.has(base)),
    definition.get('body'),
  ]);
}

function visitImport(file: PythonFile, statement: Node): void {
  within(file, { typeOnly: isTypeCheckingBlock(statement) }, () => {
    for (const { specifier, local, node } of importsOf(file, statement)) {
      const passesOn = file.eager && file.from === '' && (local === '*' || isPackageFile(file.path));
      addImport(
        file,
        specifier,
        passesOn ? 'reexport' : 'static',
        node,
        file.eager ? undefined : file.from || undefined,
      );
    }
  });
}

export function textOf(node: Node): string | undefined {
  if (node.type !== 'string') return undefined;
  return node.children
    .map(({ type, text }) => (type === 'string_content' ? unescaped(text) : type === 'interpolation' ? HOLE : ''))
    .join('');
}

/** A plain name on the left is bound there, not used, unless the assignment changes a module's variable. */
function visitTarget(file: PythonFile, target: Node | undefined): void {
  if (target?.type === 'identifier') {
    const symbol = findBinding(file, target.text, target)?.symbol;
    const assigned = named(symbol && symbol.name !== file.from ? file.make('symbol', symbol.name) : UNKNOWN);
    refer(file, 'references', assigned, target);
  } else if (target?.type === 'attribute') {
    // Setting an attribute may run a property's setter.
    use(file, target, 'references');
  } else if (target?.type === 'subscript') visit(file, target);
  else for (const child of target?.children ?? []) visitTarget(file, child);
}

function visitNode(file: PythonFile, node: Node): void {
  switch (node.type) {
    case 'identifier':
    case 'attribute':
      use(file, node, 'references');
      return;
    case 'call':
      visitCall(file, node);
      return;
    case 'subscript':
      use(file, node.get('value') ?? node.children[0] ?? node, 'references', node.get('subscript'));
      visitAll(file, node.all('subscript'));
      return;
    case 'type':
      visitAnnotation(file, node);
      return;
    case 'decorator':
      visitDecorator(file, node);
      return;
    case 'function_definition':
    case 'lambda':
      visitFunction(file, node);
      return;
    case 'class_definition':
      visitClass(file, node);
      return;
    case 'import_statement':
    case 'import_from_statement':
      visitImport(file, node);
      return;
    case 'future_import_statement':
    case 'global_statement':
    case 'nonlocal_statement':
      return;
    case 'keyword_argument':
    case 'keyword_pattern':
      visitAll(file, node.children.slice(1));
      return;
    case 'class_pattern':
      referToPatternKeys(file, node);
      break;
    case 'dotted_name': {
      const [first = '', ...rest] = node.children.map(({ text }) => text);
      const value = pathValue(file, nameValue(file, first, node), rest);
      refer(file, 'references', { value, written: rest.length + 1 }, node);
      return;
    }
    case 'assignment':
      visitTarget(file, node.get('left'));
      visitAll(file, node.children.slice(1));
      return;
    case 'if_statement':
      within(file, { eager: file.eager && !isMainGuard(node) }, () => visitAll(file, node.children));
      return;
    case 'string':
    case 'concatenated_string':
    case 'binary_operator':
      noteString(file, node, textOf);
      noteDottedString(file, node);
  }
  visitAll(file, node.children);
}

/** The function around a nested handler runs its decorators, and uses it until a framework says who does. */
function setUpNested(file: PythonFile, whole: Node, { name }: SymbolFact): void {
  const decorators = whole.children.filter(({ type }) => type === 'decorator');
  const registering = decorators.find((decorator) => registersHandler(file, decorator)) ?? whole;
  refer(file, 'references', named(file.make('symbol', name)), registering);
  visitAll(file, decorators);
}

export function visit(file: PythonFile, node: Node): void {
  const owners = file.owners.get(node);
  const owner = owners?.[0];
  if (owner?.kind === 'function' && owner.parent) setUpNested(file, node, owner);
  if (owners) asOwner(file, node, () => visitNode(file, node));
  else if (file.fields.has(node)) asField(file, node, () => visitNode(file, node));
  else visitNode(file, node);
}
