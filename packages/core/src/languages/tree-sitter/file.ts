import type { SymbolKind } from '../../api/types/impact.js';
import { emptyFacts, type FileFacts, type SymbolFact } from '../../model/facts.js';
import type { MakeExpr } from '../expr-maker.js';
import { exprMaker } from '../expr-maker.js';
import type { Node } from './node.js';
import type { Parsed } from './parser.js';

/** What the passes over one file share. */
export interface SourceFile {
  path: string;
  root: Node;
  facts: FileFacts;
  make: MakeExpr;
  symbols: Map<string, SymbolFact>;
  /** The symbols whose code a node is. There are several for `a, b = pair()`. */
  owners: Map<Node, SymbolFact[]>;
  /** The fields that a node declares. To `owners`, and so to frameworks, that code is their type's. */
  fields: Map<Node, SymbolFact[]>;
  /** What gives a symbol its meaning from outside its own code. It counts in the fingerprint. */
  context: Map<SymbolFact, string>;
}

export function startFile(path: string, { root, errorLine }: Parsed, reportsErrors = true): SourceFile {
  const facts = emptyFacts();
  if (errorLine !== undefined && reportsErrors) {
    const reason = 'has a syntax error, or syntax that the parser does not know, so only what parses is indexed';
    facts.unknowns.push({ code: 'syntax_error', line: errorLine, reason, scope: 'project' });
  }
  return {
    path,
    root,
    facts,
    make: exprMaker(),
    symbols: new Map(),
    owners: new Map(),
    fields: new Map(),
    context: new Map(),
  };
}

export const qualify = (parent: string | undefined, name: string): string => (parent ? `${parent}.${name}` : name);

export function addOwner({ owners }: SourceFile, node: Node, symbol: SymbolFact): void {
  const known = owners.get(node) ?? [];
  if (!known.includes(symbol)) owners.set(node, [...known, symbol]);
}

/** Overloads and redefinitions share one symbol. Its lines cover those that stand together with the first. */
export function declare(file: SourceFile, node: Node, short: string, kind: SymbolKind, parent?: string): SymbolFact {
  const name = qualify(parent, short);
  let symbol = file.symbols.get(name);
  if (symbol) {
    const latest = file.facts.symbols.at(-1);
    const isAdjacent = latest === symbol || latest?.name.startsWith(`${name}.`);
    if (isAdjacent && kind !== 'variable') symbol.endLine = Math.max(symbol.endLine, node.endLine);
  } else {
    symbol = { name, kind, parent, startLine: node.line, endLine: node.endLine, fingerprint: '', tokens: 0 };
    file.symbols.set(name, symbol);
    file.facts.symbols.push(symbol);
  }
  addOwner(file, node, symbol);
  return symbol;
}

/** Gives a holder to the members whose type is declared in another file. Call once all symbols are declared. */
export function declareExtensions({ facts, symbols }: SourceFile): void {
  facts.symbols = facts.symbols.flatMap((member) => {
    const { parent: name, startLine, test } = member;
    if (!name || symbols.has(name)) return [member];
    const outer = name.slice(0, Math.max(0, name.lastIndexOf('.')));
    const parent = symbols.has(outer) ? outer : undefined;
    const holder: SymbolFact = {
      name,
      kind: 'extension',
      parent,
      startLine,
      endLine: startLine,
      fingerprint: '',
      tokens: 0,
      test,
    };
    symbols.set(name, holder);
    return [holder, member];
  });
}
