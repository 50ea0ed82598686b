// What a framework, an ORM or a test runner plugs into. Everything but the name and the languages is optional.

import type { PythonHooks } from '../languages/python/hooks.js';
import type { ManifestHooks, TypeScriptHooks } from '../languages/typescript/hooks.js';
import type { NamedKind } from '../model/edges.js';
import type { ImportFact, SymbolFact } from '../model/facts.js';
import type { Receiver } from '../model/handovers.js';
import type { GovernedScope, Language, Resolution, Workspace } from '../model/language.js';
import type { Argument, CodePlace, CodeSites } from '../model/sites.js';
import type { UnknownFact } from '../model/unknowns.js';

export interface Framework {
  name: string;
  /** The names of the languages that it is used from: `TypeScript` (with JavaScript), `Python`, `Go`, `Java`, `Rust`. */
  languages: readonly string[];

  /** Says what a file's code provides and consumes. It sees that one file, and must not depend on anything else. */
  read?(file: FrameworkFile): void;
  /** Switches `read` on for the files with an import whose specifier matches. Without this, it reads every file. */
  imports?: RegExp;
  /**
   * Switches it on for all other files too, where a manifest above them lists this package. For code that gets the
   * framework's objects from another file, as `bus.emit(…)` may.
   */
  dependency?: string;

  /** File formats of its own, such as a schema's. */
  formats?: readonly Language[];
  /** Whether a file of its languages is a test, by its path. */
  isTest?(path: string): boolean;
  /** See `Language.governs`. */
  governs?(path: string): GovernedScope | undefined;
  /**
   * Any foreign decorator, base class or function that is given the project's code may call it unseen, which makes
   * answers incomplete. This says that one of them does not.
   */
  isInert?(receiver: Receiver, language: string): boolean;
  /** Resolves the specifiers that it makes up itself. Undefined for any other. */
  resolve?(specifier: string, from: string, workspace: Workspace): Resolution | undefined;

  /**
   * For what takes a language's syntax tree or scopes, such as following a query builder's chain. These run on every
   * file of the language, and are loaded with its parser.
   */
  hooks?: {
    TypeScript?(): Promise<TypeScriptHooks>;
    JSON?(): Promise<ManifestHooks>;
    Python?(): Promise<PythonHooks>;
  };
}

/** Something that code serves or asks for by name. The kind is the framework's to choose: `{ kind: 'event', name: 'paid' }`. */
export interface NamedNode {
  kind: NamedKind;
  name: string;
}

/** One file as `Framework.read` sees it. */
export interface FrameworkFile extends CodeSites {
  path: string;
  /** The name of its language. */
  language: string;
  symbols: readonly SymbolFact[];
  imports: readonly ImportFact[];
  /** The text of a string, or of a constant of this file that holds one. */
  stringOf(argument: Argument | undefined): string | undefined;
  /** The symbol at `place` serves the node, so whatever consumes the node depends on that symbol. */
  provide(node: NamedNode, place: CodePlace): void;
  /** The symbol at `place` may call each provider of the node. */
  consume(node: NamedNode, place: CodePlace): void;
  /** Says that something here could not be read, for the answers that it may bear on. */
  unknown(unknown: UnknownFact): void;
}
