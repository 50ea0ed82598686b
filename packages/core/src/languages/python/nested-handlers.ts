// A handler inside an application's factory is a symbol of its own, so that an edit to it reaches its route alone.
import type { SymbolFact } from '../../model/facts.js';
import { declare } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { isTestFile } from './layout.js';
import type { PythonFile } from './scopes.js';
import { lastName } from './syntax.js';

export function registersHandler({ hooks }: PythonFile, { type, children: [expression] }: Node): boolean {
  const callee = expression?.get('function') ?? expression;
  if (type !== 'decorator' || callee?.type !== 'attribute') return false;
  return hooks.some(({ handlerDecorators }) => handlerDecorators?.test(lastName(callee)));
}

function declareInside(file: PythonFile, whole: Node, factory: SymbolFact): void {
  descend(whole, (node) => {
    if (node === whole || node.type !== 'decorated_definition') return true;
    const name = node.get('definition')?.get('name')?.text;
    if (!name || !node.children.some((child) => registersHandler(file, child))) return true;
    declareInside(file, node, declare(file, node, name, 'function', factory.name));
    return false;
  });
}

/** Call once the file has its fingerprints. Stored memory rests on those, so a factory's still covers all its text. */
export function declareNestedHandlers(file: PythonFile, directive: RegExp): void {
  const { facts, owners, path } = file;
  if (isTestFile(path)) return;
  const before = facts.symbols.map((symbol) => ({ symbol, fingerprint: symbol.fingerprint, tokens: symbol.tokens }));
  for (const [node, [symbol]] of [...owners]) {
    const isFunction = symbol?.kind === 'function' || symbol?.kind === 'method';
    if (isFunction && /\n\s+@/.test(node.text)) declareInside(file, node, symbol);
  }
  if (facts.symbols.length === before.length) return;
  const { fingerprint } = facts;
  fingerprintFile(file, directive);
  facts.fingerprint = fingerprint;
  for (const { symbol, ...kept } of before) Object.assign(symbol, kept);
  facts.symbols.sort((a, b) => a.startLine - b.startLine);
}
