// A decorator is a call that runs where the declaration stands, and may hand the declaration to a framework.
import { digestCode } from '../tree-sitter/fingerprints.js';
import type { Node } from '../tree-sitter/node.js';
import { named, refer, within } from '../tree-sitter/walk.js';
import { use, visit } from './references.js';
import { type Binding, findBinding, type PythonFile } from './scopes.js';
import { lastName } from './syntax.js';
import { bindingValue, valueOfNode } from './values.js';

/** These only shape the declaration under them. */
const INERT = /(property|method|setter|deleter|overload|override|final|dataclass|cache|contextmanager)$/;

/** `app` in `@app.route(…)`, when that is an object and not a module. */
function registryOf(file: PythonFile, decorator: Node, callee: Node): Binding | undefined {
  const holder = callee.get('object');
  const isTopLevel = decorator.parent !== undefined && file.owners.has(decorator.parent) && !file.from.includes('.');
  const binding = isTopLevel && holder?.type === 'identifier' ? findBinding(file, holder.text, holder) : undefined;
  const origin = binding?.origins[0];
  const source = origin?.kind === 'import' ? origin.imported.specifier : '';
  const isMarker =
    /^(unittest|typing)\b/.test(source) || file.hooks.some(({ markerModules }) => markerModules?.test(source));
  return binding?.symbol || (source.includes(':') && !isMarker) ? binding : undefined;
}

/** The function is then called through the registry. It does not use the registry, or each would depend on all others. */
function register(file: PythonFile, registry: Binding, expression: Node, callee: Node): void {
  const registered = named(file.make('symbol', file.from));
  registry.isUsed = true;
  refer(file, 'calls', named(valueOfNode(file, callee)), callee);
  within(file, { from: registry.symbol?.name ?? '' }, () => {
    refer(file, 'references', registered, expression);
    if (!registry.symbol) refer(file, 'names', named(bindingValue(file, registry)), expression);
  });
  if (!registry.symbol) file.facts.loadEffects.push(expression.line);
  for (const part of expression.all('arguments')) visit(file, part);
}

export function visitDecorator(file: PythonFile, decorator: Node): void {
  const [expression] = decorator.children;
  if (!expression) return;
  const callee = expression.get('function') ?? expression;
  const isInert = INERT.test(lastName(expression));
  const registry = isInert ? undefined : registryOf(file, decorator, callee);
  within(file, { eager: file.eager && !isInert }, () => {
    if (file.eager) digestCode(file.load, expression);
    if (registry) register(file, registry, expression, callee);
    else if (expression === callee) use(file, expression, 'calls');
    else visit(file, expression);
  });
}
