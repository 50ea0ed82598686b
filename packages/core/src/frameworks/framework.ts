// What a framework, an ORM or a test runner plugs into. Everything but the name and the languages is optional.

import type { PythonHooks } from '../languages/python/hooks.js';
import type { ManifestHooks, TypeScriptHooks } from '../languages/typescript/hooks.js';
import type { FrameworkFile } from '../model/framework-file.js';
import type { Receiver } from '../model/handovers.js';
import type { GovernedScope, Language, Resolution, Workspace } from '../model/language.js';
import type { Runner } from '../model/runner.js';
import type { Traced, TracedCall, Tracer } from '../model/traced.js';
import type { Home } from '../model/usage.js';

export interface Framework {
  name: string;
  /** What is read of it, as its row in the manual's table says. One that users need not know of has none. */
  reads?: string;
  /** The same for the manual's table of what is read of tables and columns. */
  readsData?: string;
  /** The names of the languages that it is used from: `TypeScript` (with JavaScript), `Python`, `Go`, `Java`, `Rust`, `C#`, `Markup`. */
  languages: readonly string[];

  /** Says what a file's code serves and asks for. It runs as the file is linked, and again when an answer that it got changes. */
  read?(file: FrameworkFile): void;
  /** Switches `read` on for the files with an import whose specifier matches. */
  imports?: RegExp;
  /**
   * Switches it on for all files below a manifest that lists one of these packages, since code may get the framework's
   * objects from another file. With neither this nor `imports`, it reads every file.
   */
  dependencies?: readonly string[];
  /** What a call that is not the project's gives, where that matters to a URL or a name: `String(id)`, `reverse('home')`. */
  valueOfCall?(call: TracedCall, name: string, tracer: Tracer): Traced | undefined;

  /** File formats of its own, such as a schema's. */
  formats?: readonly Language[];
  /** Whether a file of its languages is a test, by its path. */
  isTest?(path: string): boolean;
  /**
   * The files that it loads by their place, so that neither they nor their exports are unused. It is tested on the path
   * from the package's folder, below a manifest that lists one of `dependencies` if there are any.
   */
  loads?: RegExp;
  /** The names of its decorators that change a declaration, but never call it. */
  plainDecorators?: RegExp;
  /** Whether a package is one of its applications, whose public names are no interface. */
  isApplication?(home: Pick<Home, 'manifest' | 'has'>): boolean;
  /** For a test runner: which files it runs, and how. */
  runner?: Runner;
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
