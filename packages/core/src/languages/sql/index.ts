import type { Language } from '../language.js';

export const SCHEMA_LANGUAGES: readonly Language[] = [];
