// How one ecosystem's packages are published and asked for, as far as binding an import to a linked repository needs it.

import type { Resolution, Workspace } from './language.js';

export interface Package {
  name: string;
  folder: string;
  /** Absent where a tag gives it, and no manifest. */
  version?: string;
}

export interface Import {
  workspace: Workspace;
  from: string;
  specifier: string;
}

export interface Binding {
  package: Package;
  /** In the publisher's paths. It is `missing` for a module that the package lacks. */
  resolution: Resolution;
}

/** The versions of a package that a project asks for. */
export interface Pin {
  /** The manifest or the lock file. */
  path: string;
  /** As it is written there. */
  written: string;
  /** The same as npm would write it. */
  range: string;
}

export interface Packaging {
  /** See `Semantics.family`. */
  family: string;
  /** One module may have files in several packages, so the importer's own files do not settle it. */
  splitsModules?: boolean;
  published(workspace: Workspace): Package[];
  /** For an import that the importer's own project does not settle. `packages` are among those of `publisher`. */
  bind(imported: Import, packages: readonly Package[], publisher: Workspace): Binding | undefined;
  /** Undefined if it takes any version, or takes the package from a folder. */
  pinOf(imported: Import, wanted: Package): Pin | undefined;
}

export const exactPin = (path: string, version: string): Pin => ({ path, written: version, range: `=${version}` });
