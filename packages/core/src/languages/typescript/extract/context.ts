import type { Expr } from '../../../model/expr.js';
import type { FileFacts, SymbolFact } from '../../../model/facts.js';
import type { MakeExpr } from '../../expr-maker.js';
import type { Ts } from '../compiler.js';
import type { Hooks } from '../hooks.js';

/** Name to declaration. Types have a namespace of their own, and their keys start with `:`. */
export type Scope = Map<string, Ts.Node>;

/** What the passes over one file share. */
export interface FileContext {
  path: string;
  source: Ts.SourceFile;
  facts: FileFacts;
  make: MakeExpr;
  hooks: Hooks;
  symbols: Map<string, SymbolFact>;
  /** The symbol that a node declares. Overloads and merged declarations share one. */
  declared: Map<Ts.Node, SymbolFact>;
  /** As `declared`, plus statements that only add to a symbol, such as `Button.displayName = …`. */
  owners: Map<Ts.Node, SymbolFact>;
  /** The members of types that are fields. To `owners`, and so to frameworks, that code is their type's. */
  fields: Map<Ts.Node, SymbolFact>;
  /** The functions written into routes, which are among `owners`, each with the symbol that it stands in. */
  handlers: Map<Ts.Node, SymbolFact | undefined>;
  scopes: Map<Ts.Node, Scope>;
  values: Map<Ts.Node, Expr>;
  /** Most files have neither, which saves looking for them. */
  hasVar: boolean;
  hasInstanceOf: boolean;
  isJavaScript: boolean;
  /** The module that JSX compiles against. */
  jsxRuntime: string;
  /** The line of a node's first token. */
  lineOf(node: Ts.Node): number;
  lineAt(position: number): number;
}
