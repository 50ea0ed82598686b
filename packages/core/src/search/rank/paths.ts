// How well each file's path matches a word of the query.
import { folderOf, nameOf, stemOf } from '../../files/paths.js';
import { touchedFiles } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { FileEntry } from '../../index/store/files.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import { corpusOf } from '../corpus.js';
import { type FileRole, isCatalog, roleOf } from '../file-roles.js';
import { fold, identifierParts, termsOf } from '../terms.js';
import type { Concept } from './query.js';
import { NAME_FIT } from './weights.js';

export interface PathFacts {
  role: FileRole;
  isCatalog: boolean;
  /** In lower case without separators. A file such as `index.ts` goes by its folder's name. */
  name: string;
  nameTerms: string[];
  nameWords: number;
}

/** Terms to the places of files in the corpus. */
interface PathIndex {
  names: string[];
  byNameTerm: Map<string, number[]>;
  byFolderTerm: Map<string, number[]>;
}

const STANDS_FOR_FOLDER = /^(index|mod|__init__|main|lib|route|page)$/;
const MIN_PARTIAL_LENGTH = 4;

function readPath(path: string): PathFacts {
  const folder = folderOf(path);
  const own = nameOf(stemOf(path));
  const name = (STANDS_FOR_FOLDER.test(own) && folder ? nameOf(folder) : own).replace(/[-. ]/g, '_');
  return {
    role: roleOf(path),
    isCatalog: isCatalog(path),
    name: fold(name).replaceAll('_', ''),
    nameTerms: termsOf(`${name} ${nameOf(path)}`.replace(/\.\w+$/, '')),
    nameWords: Math.max(1, identifierParts(name).length),
  };
}

const PATH_FACTS: Derived<Map<number, PathFacts>> = {
  build: () => new Map(),
  update(known, { removed }) {
    for (const id of removed) known.delete(id);
    return known;
  },
};

export const pathFacts = (snapshot: Snapshot, { id, path }: FileEntry): PathFacts =>
  getOrCreate(snapshot.get(PATH_FACTS), id, () => readPath(path));

/** Its role by its path, unless a test runner claims it. */
export function actualRole(snapshot: Snapshot, file: FileEntry): FileRole {
  const { role } = pathFacts(snapshot, file);
  return role === 'source' && snapshot.isTest(file) ? 'test' : role;
}

/** Whether it is part of what the project does, as opposed to its tests, examples, documents and data. */
export function isProduct(snapshot: Snapshot, file: FileEntry): boolean {
  const role = actualRole(snapshot, file);
  return role === 'source' || role === 'legacy';
}

function indexPaths(snapshot: Snapshot): PathIndex {
  const index: PathIndex = { names: [], byNameTerm: new Map(), byFolderTerm: new Map() };
  const byFolder = new Map<string, number[]>();
  for (const { entry, index: at } of corpusOf(snapshot).files) {
    const { name, nameTerms } = pathFacts(snapshot, entry);
    index.names.push(name);
    for (const term of nameTerms) pushTo(index.byNameTerm, term, at);
    pushTo(byFolder, folderOf(entry.path), at);
  }
  for (const [folder, files] of byFolder) {
    for (const term of termsOf(folder)) for (const at of files) pushTo(index.byFolderTerm, term, at);
  }
  return index;
}

/** It goes by the files' places in the corpus, which any edit shifts. */
const PATH_INDEX = keptUnless((delta) => touchedFiles(delta).size > 0, indexPaths);

function raise(matches: Float32Array, files: readonly number[] = [], value: number): void {
  for (const at of files) matches[at] = Math.max(matches[at] as number, value);
}

/** By file, from 0 to 1. */
export function matchPaths(snapshot: Snapshot, { term, forms }: Concept): Record<'inName' | 'inFolder', Float32Array> {
  const { names, byNameTerm, byFolderTerm } = snapshot.get(PATH_INDEX);
  const inName = new Float32Array(names.length);
  const inFolder = new Float32Array(names.length);
  for (const [form, weight] of forms) {
    // In a name, another form of the word is nearly as good as the word.
    raise(inName, byNameTerm.get(form), Math.sqrt(weight));
    raise(inFolder, byFolderTerm.get(form), weight);
  }
  if (term.length < MIN_PARTIAL_LENGTH) return { inName, inFolder };
  for (let at = 0; at < names.length; at++) if (names[at]?.includes(term)) raise(inName, [at], NAME_FIT.inside);
  return { inName, inFolder };
}
