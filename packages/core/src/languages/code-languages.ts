import type { Language } from './language.js';
import { nodeManifest, typescript } from './typescript/index.js';

/** A new language is a folder and one entry here. */
export const CODE_LANGUAGES: readonly Language[] = [typescript, nodeManifest];
