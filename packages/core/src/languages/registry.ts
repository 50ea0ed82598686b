import { extensionOf } from '../files/paths.js';
import { getOrCreate } from '../support/collections.js';
import { CODE_LANGUAGES } from './code-languages.js';
import type { FileFacts } from './facts.js';
import type { Extract, Language } from './language.js';
import { SCHEMA_LANGUAGES } from './sql/index.js';

export const LANGUAGES: readonly Language[] = [...CODE_LANGUAGES, ...SCHEMA_LANGUAGES];

const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));
const claimants = LANGUAGES.filter((language) => language.claims);
const extractors = new Map<Language, Promise<Extract>>();

export function languageOf(path: string): Language | undefined {
  return claimants.find((language) => language.claims?.(path)) ?? byExtension.get(extensionOf(path));
}

export function isCode(path: string): boolean {
  return (languageOf(path)?.depth ?? 'data') !== 'data';
}

/** Undefined for a file in no language that we know. */
export async function extractFacts(path: string, text: string): Promise<FileFacts | undefined> {
  const language = languageOf(path);
  return language && (await getOrCreate(extractors, language, () => language.load()))(path, text);
}

export function governedScope(path: string): 'folder' | 'package' | undefined {
  for (const language of LANGUAGES) {
    const scope = language.governs?.(path);
    if (scope) return scope;
  }
  return undefined;
}
