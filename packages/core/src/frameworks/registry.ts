import { extensionOf } from '../files/paths.js';
import { BARE_LANGUAGES } from '../languages/list.js';
import type { FileFacts } from '../model/facts.js';
import type { Extract, GovernedScope, Language } from '../model/language.js';
import type { Runner } from '../model/runner.js';
import { firstDefined, getOrCreate } from '../support/collections.js';
import { CographError, codeOf, messageOf } from '../support/errors.js';
import { withFrameworks } from './compose.js';
import { FRAMEWORKS } from './list.js';

/** Every language and file format, each with its frameworks. */
export const LANGUAGES: readonly Language[] = [
  ...BARE_LANGUAGES,
  ...FRAMEWORKS.flatMap(({ formats = [] }) => formats),
].map((language) => withFrameworks(language, FRAMEWORKS));

/** The names of the files that mark a package's folder. */
export const MANIFESTS: readonly string[] = [...new Set(LANGUAGES.flatMap(({ manifests = [] }) => manifests))];

/** Where two would run a file alike, the earlier does. */
export const RUNNERS: readonly Runner[] = FRAMEWORKS.flatMap(({ runner }) => runner ?? []);

const byExtension = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));
const claimants = LANGUAGES.filter((language) => language.claims);
const extractors = new Map<Language, Promise<Extract>>();

export function languageOf(path: string): Language | undefined {
  return claimants.find((language) => language.claims?.(path)) ?? byExtension.get(extensionOf(path));
}

export function isCode(path: string): boolean {
  return (languageOf(path)?.depth ?? 'data') !== 'data';
}

function parserUnavailable({ name }: Language, cause: unknown): CographError {
  const [reason] = messageOf(cause).split('\n');
  const advice = 'Restart cograph if it was upgraded while it ran; otherwise install it again.';
  return new CographError('PARSER_UNAVAILABLE', `The ${name} parser did not load (${reason}). ${advice}`, { cause });
}

async function extractorOf(language: Language): Promise<Extract> {
  try {
    return await getOrCreate(extractors, language, () => language.load([]));
  } catch (cause) {
    // The next call tries again: the cause may pass, as a shortage of file handles does.
    extractors.delete(language);
    throw parserUnavailable(language, cause);
  }
}

/**
 * Undefined for a file in no language that we know, or a document without code. `PARSER_UNAVAILABLE` is a fault of the
 * installation; any other error is the file's.
 */
export async function extractFacts(path: string, text: string): Promise<FileFacts | undefined> {
  const language = languageOf(path);
  if (!language || language.holdsCode?.(path, text) === false) return undefined;
  const extract = await extractorOf(language);
  try {
    return extract(path, text);
  } catch (cause) {
    // Some parsers load only on first use. Parsing makes no call to the system, so such a code comes from loading.
    throw /^((ERR_)?MODULE_NOT_FOUND|E[A-Z]+)$/.test(codeOf(cause)) ? parserUnavailable(language, cause) : cause;
  }
}

export const governedScope = (path: string): GovernedScope | undefined =>
  firstDefined(LANGUAGES, (language) => language.governs?.(path));

export const isTestPath = (path: string): boolean => languageOf(path)?.isTest?.(path) ?? false;
