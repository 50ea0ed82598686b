// How well a file's path matches a word of the query.
import { folderOf, nameOf, stemOf } from '../../files/paths.js';
import type { FileEntry } from '../../graph/store/catalog.js';
import { type FileRole, roleOf } from '../file-roles.js';
import { fold, identifierParts, termsOf } from '../terms.js';
import type { Concept } from './query.js';

export interface PathFacts {
  role: FileRole;
  /** In lower case without separators. A file such as `index.ts` goes by its folder's name. */
  name: string;
  nameTerms: string[];
  nameWords: number;
  folder: string;
}

const STANDS_FOR_FOLDER = /^(index|mod|__init__|main|lib|route|page)$/;
const MIN_INNER_LENGTH = 4;
/** For a word inside a longer one, as in `urldispatcher`. */
const INNER_MATCH = 0.7;

const known = new WeakMap<FileEntry, PathFacts>();

export function pathFacts(file: FileEntry): PathFacts {
  let facts = known.get(file);
  if (!facts) {
    const folder = folderOf(file.path);
    const own = nameOf(stemOf(file.path));
    const name = STANDS_FOR_FOLDER.test(own) && folder ? nameOf(folder) : own;
    const nameWords = Math.max(1, identifierParts(name.replace(/[-. ]/g, '_')).length);
    const nameTerms = termsOf(`${name.replaceAll('-', '_')} ${name === own ? '' : own}`);
    facts = { role: roleOf(file.path), name: fold(name).replace(/[-_]/g, ''), nameTerms, nameWords, folder };
    known.set(file, facts);
  }
  return facts;
}

export function termsMatch({ forms }: Concept, terms: readonly string[]): number {
  let best = 0;
  for (const term of terms) best = Math.max(best, forms.get(term) ?? 0);
  return best;
}

/** From 0 to 1. */
export function nameMatch(concept: Concept, { name, nameTerms }: PathFacts): number {
  const isInside = concept.term.length >= MIN_INNER_LENGTH && name.includes(concept.term);
  // In a name, another form of the word is nearly as good as the word.
  return Math.max(Math.sqrt(termsMatch(concept, nameTerms)), isInside ? INNER_MATCH : 0);
}
