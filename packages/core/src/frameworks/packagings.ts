// Only an answer that crosses a link loads these.

import { goModules } from '../languages/go/packaging.js';
import { pypi } from '../languages/python/packaging.js';
import { crates } from '../languages/rust/packaging.js';
import { npm } from '../languages/typescript/packaging.js';
import type { Packaging } from '../model/packaging.js';
import { mavenArtifacts } from './maven/packaging.js';

export const PACKAGINGS: readonly Packaging[] = [npm, pypi, goModules, mavenArtifacts, crates];
