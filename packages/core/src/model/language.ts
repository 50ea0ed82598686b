import type { EffectKind } from '../api/types/data.js';
import type { ContractReader } from './contracts.js';
import type { FileFacts, ImportKind } from './facts.js';
import type { FrameworkReader } from './framework-file.js';
import type { Receiver } from './handovers.js';
import type { Semantics } from './semantics.js';
import type { Traced } from './traced.js';
import type { UsageRules } from './usage.js';

/** The project as a resolver sees it. Every question is recorded, so that a changed answer links the file again. */
export interface Workspace {
  has(path: string): boolean;
  /** The files that differ from this path only in their extensions: `a/b` gives `a/b.ts` and `a/b.test.ts`. */
  variants(path: string): readonly string[];
  filesIn(folder: string): readonly string[];
  filesUnder(folder: string): readonly string[];
  filesNamed(name: string): readonly string[];
  /** The files whose facts provide a key, with the value that each gave. */
  providers(key: string): readonly { path: string; value: string }[];
  /** A config file's text. It may be ignored by git, in `node_modules`, or above the root. */
  read(path: string): string | undefined;
  /** Joins paths, bringing one that leaves the root and comes back to its plain form. */
  join(...parts: string[]): string;
  /** `..`, `../..` and so on, as far as the top of the git repository. */
  readonly foldersAboveRoot: readonly string[];
  /** Computes once per update. `compute` must learn about the project through this workspace alone. */
  memo<T>(key: string, compute: () => T): T;
}

type Resolved =
  /** One file, or all the files of a package. */
  | {
      kind: 'files';
      files: readonly string[];
      /** The files are one package, in which several may declare a name, each for a build of its own. */
      arePeers?: boolean;
    }
  /** `undeclared` when nothing says that such a package exists, so that it may be an alias that we do not know. */
  | {
      kind: 'external';
      name: string;
      undeclared?: boolean;
      /** The name of the files that it may mean. */
      hint?: string;
    }
  | { kind: 'missing' };

export type Resolution = Resolved & {
  /** Files that stand in for it at run time: `x.js` for `x.d.ts`, a test runner's mock for a package. */
  companions?: readonly string[];
  /** Why it may be one of the project's files all the same, and the name of the files that it may then mean. */
  doubt?: { cause: string; hint: string };
};

export type Extract = (path: string, text: string) => FileFacts;

export interface Effect {
  kind: EffectKind;
  /** What to call it, if not by its members: for `environment`, the variable's name. */
  name?: string;
}

export type GovernedScope = 'folder' | 'package';

export interface Language {
  name: string;
  /** `graph`: code with imports and calls. `declarations`: code that is only searched. `data`: manifests, schemas. */
  depth: 'graph' | 'declarations' | 'data';
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Claims a file by its name, ahead of any extension. */
  claims?(path: string): boolean;
  /** For documents, of which few hold code. The others get no facts, and load no parser. */
  holdsCode?(path: string, text: string): boolean;
  /** A schema format: its files say which tables there are. */
  definesTables?: boolean;
  /** For a document with code in it: the name of that code's language, whose frameworks read it too. */
  embeds?: string;
  /** Markup such as Razor is compiled with its code, and may name any of it. */
  compilesMarkup?: boolean;
  /** Loads the parser, when a file first has to be read. `hooks` are those that frameworks offer for this language. */
  load(hooks: readonly object[]): Promise<Extract>;
  /**
   * In a first build its files are parsed by the workers alone, and linked meanwhile by the main thread. That suits a
   * parser that is slow to warm up in each thread, and a language whose files reach each other through their imports.
   */
  linksEarly?: boolean;
  /** Loads what reads signatures and calls, when a diff is checked for breakage. */
  loadContracts?(): Promise<ContractReader>;
  resolve?(specifier: string, from: string, workspace: Workspace, kind: ImportKind): Resolution;
  /**
   * The folders that the start of a glob means, such as `@/pages/`: none for a foreign package, undefined if that is not
   * known. Without this, a glob is relative to its file.
   */
  resolveFolder?(prefix: string, from: string, workspace: Workspace): readonly string[] | undefined;
  /** What using something outside the project does. `members` is the path from the module, which may be `global`. */
  effectOf?(module: string, members: readonly string[]): Effect | undefined;
  /** The value that importing a file of data gives. */
  importedData?(path: string, workspace: Workspace): Traced | undefined;
  semantics: Semantics;
  /** Without these, nothing in its files is ever called unused. */
  usage?: UsageRules;
  isTest?(path: string): boolean;
  frameworks?: FrameworkReader;
  /** Whether foreign code is known to call what it is given only on behalf of the giver, as `map` does, or never. */
  isInert?(receiver: Receiver): boolean;
  /**
   * Of any file, not just this language's: whether changing it can alter every test in its `folder` and below (a runner's
   * config, a manifest, a lock file) or in its `package`.
   */
  governs?(path: string): GovernedScope | undefined;
  /** The names of the files that mark a package's folder. */
  manifests?: readonly string[];
  /** Where a manifest is named after its package: how that name ends. */
  manifestEnding?: string;
  /** Other files that list a package's dependencies, such as `requirements.txt`. */
  dependencyLists?: readonly string[];
}
