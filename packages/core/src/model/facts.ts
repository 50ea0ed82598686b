// What one file's text says, in terms that every language shares. Lines count from 1.
import type { SymbolKind } from '../api/types/impact.js';
import type { Expr } from './expr.js';
import { namespaceOf } from './members.js';
import type { ModelFact } from './schema.js';
import { type CodeSites, noSites } from './sites.js';
import type { TableFact } from './tables.js';
import type { UnknownFact } from './unknowns.js';

/** The part of a declaration that other files can observe. */
export interface Declaration {
  /** Qualified, and unique in its file: `name` or `Class.member`. */
  name: string;
  kind: SymbolKind;
  /** The qualified name of its container. */
  parent?: string;
  /** For a member that only the container itself, or only its instances, has. */
  side?: 'static' | 'instance';
  /**
   * A field that is laid over its type: the type's shape says what it holds, and the type's `fingerprint` covers its
   * code. A constant and a declared property of a TypeScript class are symbols in their own right instead.
   */
  isField?: boolean;
  /** For a property that may be overridden: the methods that the compiler writes for it, its getter first. */
  accessors?: string[];
  /** What it holds; for a function, its signature. */
  value?: Expr;
  /** What an instance is, beyond the members that are symbols. */
  type?: Expr;
  /** What it extends, then what it implements. */
  bases?: Expr[];
  /** The database table that it defines, as an ORM model does. */
  table?: string;
  /** For a type whose members may stand anywhere: the key that finds its `Extension`s. */
  extensionKey?: string;
  /** For a type that is declared in parts: the specifier of the files that have one, each under this same name. */
  partsIn?: string;
}

/** Members for a type. The file `provides` its position under the type's `extensionKey` and the role that the type has. */
export interface Extension {
  /** The symbol of this file that holds the members. */
  name: string;
  owner: Expr;
  trait?: Expr;
  /** The members that implement `trait`. */
  members: string[];
}

export interface SymbolFact extends Declaration {
  /** Without the comment above it. */
  startLine: number;
  endLine: number;
  /** Of its code with its members; blind to formatting, comments and its own name. */
  fingerprint: string;
  /** As `fingerprint` without the members, where it has any. */
  ownFingerprint?: string;
  /** How many names and literals the fingerprint covers. */
  tokens: number;
  /** A member that runs whenever its container is used: a constructor, a field, a hook that a framework calls. */
  implicit?: boolean;
  /** A test inside a file that is not a test file. */
  test?: boolean;
}

export type ImportKind =
  | 'static'
  | 'reexport'
  /** Run for its effects, binding no name. */
  | 'bare'
  | 'dynamic'
  /** Loaded along with this file, though no statement says so. */
  | 'implied'
  /** A file that is named without an import statement, such as a worker's URL. */
  | 'mention'
  /** The specifier is a glob. */
  | 'pattern'
  /** A manifest's entry point. */
  | 'entry'
  /** A file that a test runner's config loads before the tests. */
  | 'setup';

export interface ImportFact {
  specifier: string;
  kind: ImportKind;
  line: number;
  typeOnly?: boolean;
  /** The symbol whose code does the import, when it does not happen as the file loads. */
  from?: string;
  /** For a pattern: the globs of the files that it leaves out. */
  except?: string[];
  /** For a pattern: a regular expression, as a literal, that `./` and the path below its folder must match. */
  filter?: string;
}

export type ReferenceKind =
  | 'calls'
  | 'references'
  | 'extends'
  | 'implements'
  /** An import statement binds it. */
  | 'names'
  | 'reexports';

export interface ReferenceFact {
  /** The enclosing symbol; empty for code at the top of the file. */
  from: string;
  kind: ReferenceKind;
  line: number;
  target: Expr;
  /** How many levels of `target` stand at this place: 3 for `a.b.c`, or 2 if `a` is a local variable. */
  written: number;
  typeOnly?: boolean;
  /** Part of a symbol, yet run as the file loads: a call in a constant's initialiser. */
  eager?: boolean;
  /** A call of a local name for the target, as after `const { save } = repo`. It is recorded as a plain use. */
  aliased?: boolean;
  /** It gives the member a value. */
  isWrite?: boolean;
}

/** What other files can observe. They are linked again only when this changes. */
export interface Surface<Symbol extends Declaration = Declaration> {
  symbols: Symbol[];
  exports: [name: string, value: Expr][];
  /** Modules whose exports are this file's too. */
  starExports: string[];
  /** What the module itself is, as after `module.exports = …`. */
  moduleValue?: Expr;
  /** Modules in which free names are looked up, in order: wildcard imports, the file's own package. */
  openScopes: string[];
  extensions?: Extension[];
  /** Project-wide names that any file can ask for: a package's files, the table of an ORM model. */
  provides: [key: string, value: string][];
}

export interface FileFacts extends Surface<SymbolFact> {
  imports: ImportFact[];
  references: ReferenceFact[];
  tables: TableFact[];
  /** Those of a schema's file. In code, frameworks find them as the file is linked. */
  models?: ModelFact[];
  /** By framework: plain data that its hooks leave for its `read`. */
  notes?: Record<string, unknown>;
  unknowns: UnknownFact[];
  sites: CodeSites;
  /** Of all its code; blind to formatting and comments. */
  fingerprint: string;
  /** Of the code that belongs to no symbol, imports aside: a Rust `impl` header, a `declare global`. */
  looseFingerprint?: string;
  /** Of the code that runs as the file loads, and of its directives. */
  loadFingerprint: string;
  /** The lines of statements that run on import for their effects. */
  loadEffects: number[];
  /** Its code declares tests, whatever its name says. */
  isTest?: boolean;
}

export function emptyFacts(): FileFacts {
  return {
    symbols: [],
    exports: [],
    starExports: [],
    openScopes: [],
    provides: [],
    imports: [],
    references: [],
    tables: [],
    sites: noSites(),
    unknowns: [],
    fingerprint: '',
    loadFingerprint: '',
    loadEffects: [],
  };
}

/** The names that a file offers to others, in the ordinary namespace. */
export function publicNames({ exports }: Pick<Surface, 'exports'>): string[] {
  const isInternal = (value: Expr): boolean =>
    value[0] === 'internal' || (value[0] === 'private' && isInternal(value[1]));
  return [...new Set(exports.flatMap(([name, value]) => (isInternal(value) || namespaceOf(value) ? [] : [name])))];
}

/** `save` for `Repo.save`. */
export function shortName({ name, parent }: Pick<Declaration, 'name' | 'parent'>): string {
  return parent ? name.slice(parent.length + 1) : name;
}
