// The top of a file: its usings, its namespaces, and what it offers to other files.
import { type Expr, UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import { hash32 } from '../../support/hash.js';
import { eitherOf, entryOf } from '../expr-maker.js';
import { qualify } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';
import { addImport, refer, unwritten } from '../tree-sitter/walk.js';
import { type CSharpFile, GLOBAL_STATICS, typeKey } from './names.js';
import { extensionBlockOf } from './repair.js';
import { GLOBAL_USINGS, nameKey, namespaceKey, type Provided, partsOfType, usingsKey } from './resolve.js';
import { declaresType, hasModifier, membersOf, parametersOf, typeParametersOf } from './syntax.js';
import { readType, readTypeArguments, typeName, withArguments } from './types.js';

/** Something at the top of a file or of a namespace. */
export interface TopNode {
  node: Node;
  namespace: string;
}

const plainText = (name: Node | undefined): string => name?.text.replace(/\s|^global::/g, '') ?? '';

export function topNodesOf(body: Node | undefined, outer = ''): TopNode[] {
  let namespace = outer;
  return membersOf(body).flatMap((node) => {
    if (!node.type.endsWith('namespace_declaration')) return { node, namespace };
    const inner = qualify(outer, plainText(node.get('name')));
    if (node.type === 'namespace_declaration') return topNodesOf(node.get('body'), inner);
    namespace = inner;
    return [];
  });
}

function provide({ facts }: CSharpFile, name: string, variant: string, provided: Provided): void {
  facts.provides.push([nameKey(name, variant), JSON.stringify(provided)]);
}

function exportToProject(file: CSharpFile, name: string, value: Expr): void {
  file.facts.exports.push([name, file.make('internal', value)]);
  provide(file, name, '0', {});
}

/** Gives the type of a `using static`. */
function readUsing(file: CSharpFile, { node, namespace }: TopNode, isGlobal: boolean): Expr[] {
  const [alias, target] = [node.get('name'), node.children.at(-1)];
  if (!target) return [];
  // A `using static` opens its class as a namespace is opened, for the extension methods in it.
  if (!alias) file.facts.provides.push([isGlobal ? GLOBAL_USINGS : usingsKey(file.path, namespace), plainText(target)]);
  if (!alias && !node.ofType('static')) {
    addImport(file, plainText(target), 'static', node);
    return [];
  }
  const name = typeName(file, target);
  const args = readTypeArguments(file, target);
  refer(file, 'names', name, target);
  const type = withArguments(file, name.value, args);
  if (!alias) return [type];
  const isPlain = type !== UNKNOWN && args.length === 0;
  if (isPlain) file.aliases.set(alias.text, plainText(target));
  file.scope.bind(typeKey(alias.text), isPlain ? { ...name, written: 1 } : unwritten(readType(file, target)));
  if (isGlobal) exportToProject(file, alias.text, type);
  return [];
}

export function readUsings(file: CSharpFile, top: readonly TopNode[]): void {
  const { facts, make } = file;
  const usings = top.filter(({ node }) => node.type === 'using_directive');
  const global = usings.filter(({ node }) => node.ofType('global'));
  const statics = global.flatMap((using) => readUsing(file, using, true));
  if (statics.length > 0) exportToProject(file, GLOBAL_STATICS, make('all', ...statics));
  file.statics = usings.flatMap((using) => (global.includes(using) ? [] : readUsing(file, using, false)));
  const digest = hash32(
    usings
      .map(({ node }) => plainText(node))
      .sort()
      .join(),
  );
  const namespaces = top.flatMap(({ node, namespace }) =>
    /^(using_directive|preproc|global_attr)/.test(node.type) ? [] : namespace,
  );
  facts.openScopes = [...new Set(namespaces.length > 0 ? namespaces : [''])].map(
    (namespace) => `${namespace}@${digest}`,
  );
  const reason = 'has a global using, which bears on the names in every file of its project';
  if (global[0])
    facts.unknowns.push({ code: 'global_declarations', line: global[0].node.line, reason, scope: 'users' });
}

function markParts(file: CSharpFile, node: Node, specifier: string): void {
  const [symbol] = file.owners.get(node) ?? [];
  if (!symbol || !declaresType(node.type) || !hasModifier(node, 'partial')) return;
  symbol.partsIn = specifier;
  for (const member of membersOf(node.get('body'))) markParts(file, member, specifier);
}

function extensionMethodsIn(file: CSharpFile, type: Node): SymbolFact[] {
  const members = membersOf(type.get('body'));
  const isMethod = (node: Node): boolean =>
    node.type === 'method_declaration' &&
    (extensionBlockOf(node) ? !hasModifier(node, 'static') : parametersOf(node)[0]?.isReceiver === true);
  const unread = members.find((node) => extensionBlockOf(node) && !isMethod(node));
  const reason = 'has an extension property or a static extension member, whose uses are not all followed';
  if (unread) file.facts.unknowns.push({ code: 'unfollowed_call', line: unread.line, reason, scope: 'users' });
  return members.filter(isMethod).flatMap((node) => file.owners.get(node) ?? []);
}

export function publish(file: CSharpFile, top: readonly TopNode[]): void {
  const { facts, make, owners } = file;
  const types = new Set<string>();
  const extensions = new Map<string, Set<Expr>>();
  for (const { node, namespace } of top) {
    const [symbol] = declaresType(node.type) ? (owners.get(node) ?? []) : [];
    if (!symbol) continue;
    const arity = String(typeParametersOf(node).length);
    const [isPublic, isPartial] = ['public', 'partial'].map((word) => hasModifier(node, word));
    types.add(symbol.name);
    provide(file, symbol.name, arity, { namespace, isPublic, isPartial });
    facts.provides.push([namespaceKey(namespace), '']);
    markParts(file, node, partsOfType(namespace, symbol.name, arity));
    for (const method of extensionMethodsIn(file, node)) {
      const name = method.name.slice(symbol.name.length + 1);
      provide(file, name, 'extension', { namespace, holder: qualify(namespace, symbol.name) });
      extensions.set(name, (extensions.get(name) ?? new Set<Expr>()).add(make('symbol', method.name)));
    }
  }
  for (const name of types) facts.exports.push([name, make('symbol', name)]);
  for (const [name, methods] of extensions)
    facts.exports.push(entryOf(make, { name, namespace: 'extension' }, eitherOf(make, [...methods])));
}
