import type { Language } from '../model/language.js';
import { csharp, msbuildProject } from './csharp/index.js';
import { DECLARATION_LANGUAGES } from './declarations/index.js';
import { go } from './go/index.js';
import { java } from './java/index.js';
import { kotlin } from './kotlin/index.js';
import { markup } from './markup/index.js';
import { python } from './python/index.js';
import { rust } from './rust/index.js';
import { sql } from './sql/index.js';
import { tomlManifest } from './toml.js';
import { markdown, nodeManifest, typescript } from './typescript/index.js';

/** A new language is a folder and one entry here. `LANGUAGES` has these with their frameworks. */
export const BARE_LANGUAGES: readonly Language[] = [
  typescript,
  nodeManifest,
  markdown,
  markup,
  python,
  go,
  java,
  kotlin,
  rust,
  csharp,
  msbuildProject,
  tomlManifest,
  ...DECLARATION_LANGUAGES,
  sql,
];
