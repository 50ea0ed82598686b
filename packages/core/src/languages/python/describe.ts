// What other files can observe: each symbol's value, and the module's exports.
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { firstDefined } from '../../support/collections.js';
import { eitherOf } from '../expr-maker.js';
import { declareTable } from '../sql/note.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { objectOf } from '../tree-sitter/walk.js';
import { isPackageFile } from './imports.js';
import type { Binding, Bindings, PythonFile } from './scopes.js';
import { argumentsOf, decoratorNames, lastName, plainString } from './syntax.js';
import { bindingValue, heldValue, signatureOf, typedValue, valueOfNode } from './values.js';

/** `Base` for `Base[T]`. Those that only mark a class, such as `Generic`, give it no members. */
export function basesOf(definition: Node): Node[] {
  const bases = argumentsOf(definition).map((base) => (base.type === 'subscript' ? (base.get('value') ?? base) : base));
  return bases.filter((base) => !/^(object|Generic|Protocol|ABC)$/.test(lastName(base)));
}

/** An attribute that holds a function or a class can be set to another, by a subclass or from outside. */
function attributeValue(file: PythonFile, bindings: Binding[]): Expr {
  const annotation = bindings.find((binding) => binding.annotation)?.annotation;
  const value = heldValue(file, { annotation, origins: bindings.flatMap(({ origins }) => origins) });
  return value[0] === 'symbol' || value[0] === 'member' ? eitherOf(file.make, [value, UNKNOWN]) : value;
}

function shapeOf(file: PythonFile, ...sources: (Bindings | undefined)[]): Expr | undefined {
  const names = new Set(
    sources.flatMap((source) => [...(source ?? [])].flatMap(([name, { symbol }]) => (symbol ? [] : [name]))),
  );
  const valueFor = (name: string): Expr =>
    attributeValue(
      file,
      sources.flatMap((source) => source?.get(name) ?? []),
    );
  return names.size > 0
    ? objectOf(
        file,
        [...names].map((name) => [name, valueFor(name)]),
      )
    : undefined;
}

const tableDefinedBy = (file: PythonFile, node: Node): string | undefined =>
  firstDefined(file.hooks, (hooks) => hooks.definedTable?.(file, node));

function describeClass(file: PythonFile, symbol: SymbolFact, definition: Node): void {
  const own = file.scopes.get(definition);
  symbol.bases = basesOf(definition).map((base) => valueOfNode(file, base));
  symbol.type = shapeOf(file, own, file.attributes.get(definition));
  const isEnum = argumentsOf(definition).some((base) => /(Enum|Flag|Choices)$/.test(lastName(base)));
  const member = file.make('instance', file.make('symbol', symbol.name));
  symbol.value = isEnum
    ? objectOf(
        file,
        [...(own?.keys() ?? [])].map((name) => [name, member]),
      )
    : shapeOf(file, own);
  symbol.table = tableDefinedBy(file, definition);
}

function describeSymbol(file: PythonFile, symbol: SymbolFact, binding: Binding): void {
  const definitions = binding.origins.flatMap((origin) => (origin.kind === 'definition' ? [origin.node] : []));
  const [definition] = definitions;
  if (definition?.type === 'class_definition') describeClass(file, symbol, definition);
  else if (definition?.type === 'type_alias_statement')
    symbol.type = typedValue(file, definition.get('right') ?? definition);
  else if (definition) {
    const forms = definitions.filter(
      (node) => !decoratorNames(node).some((name) => /^(overload|setter|deleter)$/.test(name)),
    );
    symbol.value = eitherOf(
      file.make,
      (forms.length > 0 ? forms : definitions).map((node) => signatureOf(file, node)),
    );
  } else {
    const [origin] = binding.origins;
    const given = origin?.kind === 'assigned' && binding.origins.length === 1 ? origin.node : undefined;
    symbol.value = given?.type === 'lambda' ? file.make('function', UNKNOWN) : heldValue(file, binding);
    symbol.table = given && tableDefinedBy(file, given);
    if (symbol.table) symbol.value = BUILTIN;
  }
  if (symbol.table) declareTable(file.facts, symbol.table);
}

export function describeSymbols(file: PythonFile): void {
  const bindings = new Set([...file.scopes.values()].flatMap((scope) => [...scope.values()]));
  for (const binding of bindings) if (binding.symbol) describeSymbol(file, binding.symbol, binding);
}

/** The names in `__all__`, and whether those are all of it. */
export function declaredNames({ root }: PythonFile): { listed: Set<string>; isComplete: boolean } {
  const listed = new Set<string>();
  const statements = root.source.text.includes('__all__')
    ? root.children.filter(({ text }) => text.includes('__all__'))
    : [];
  let isComplete = statements.length > 0;
  for (const statement of statements) {
    descend(statement, (node) => {
      const text = plainString(node);
      if (text) listed.add(text);
      else if (node.type === 'identifier' && !/^(__all__|append|extend)$/.test(node.text)) isComplete = false;
    });
  }
  return { listed, isComplete };
}

/** Any name of a module can be imported. `private` only keeps it from `import *`. */
export function exportNames(file: PythonFile, { listed, isComplete }: ReturnType<typeof declaredNames>): void {
  for (const [name, binding] of file.scopes.get(file.root) ?? []) {
    // What only a type checker imports is not there for `import *` to take.
    const isPublic = listed.has(name) || (!isComplete && !name.startsWith('_') && !binding.typeOnly);
    const isIncidental = !binding.symbol && !listed.has(name) && !isPackageFile(file.path);
    const value = isIncidental ? file.make('internal', bindingValue(file, binding)) : bindingValue(file, binding);
    file.facts.exports.push([name, isPublic ? value : file.make('private', value)]);
  }
}
