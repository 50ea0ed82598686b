// The statements of a project's documents. They are derived from the index, and never stored.

import { join } from 'node:path';
import type { MemorySource, Place } from '../../api/types/notes.js';
import { lstatIfPresent, readProjectText } from '../../files/read.js';
import { altersFileList, altersGraph, type Delta } from '../../index/delta.js';
import { type Derived, keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { NodeKind } from '../../model/edges.js';
import { compareText } from '../../support/collections.js';
import { placeText } from '../anchors/records.js';
import { isRetired, partOf, refersTo, replacedBy, statusOf } from './adr.js';
import { type Format, formatOf, frontValue, type Scope, scopeOf } from './formats.js';
import { type Name, namesIn } from './names.js';
import { type Passage, readProse } from './prose.js';
import { type Learned, nothingLearned, type Resolver, resolverFor } from './resolve.js';

/** What the document's text alone says. */
interface Written extends Passage {
  source: MemorySource;
  folder: string;
  scope?: Scope;
  /** It tells how things were before a decision. */
  isBackground: boolean;
  names: Name[];
  modified: string;
}

export interface Statement extends Written {
  /** The code that it names. */
  places: Place[];
  /** The code that its heading or its list's opening words name. */
  under: Place[];
  /** Its names that mean nothing in the index. Most are not the project's at all. */
  unresolved: Name[];
}

interface Document {
  path: string;
  hash: string;
  isLink: boolean;
  replaces: string[];
  written: Written[];
}

/** A bare import (`@AGENTS.md`), a tag, an attribute or a link's definition says nothing. */
const NO_STATEMENT = /^(?:@\S+|<[^>]*>|\[[^\]]*\](?:: \S+)?|:[\w-]+:(?: .*)?|[^\p{L}]*)$/u;

function readDocument(root: string, path: string, hash: string, format: Format): Document {
  const stats = lstatIfPresent(join(root, path));
  const prose = readProse(path, readProjectText(root, path) ?? '');
  const { kind, folder } = format;
  const isAdr = kind === 'adr';
  const status = isAdr ? statusOf(path, prose) : undefined;
  const title = frontValue(prose.front, /^title$/).replace(/^["']|["']$/g, '') || prose.title;
  const shared = { folder, scope: scopeOf(format, prose.front), modified: new Date(stats?.mtimeMs ?? 0).toISOString() };
  const leads = new Set(prose.passages.map(({ lead }) => lead));
  const written = prose.passages.flatMap((passage): Written[] => {
    const { line, text, headings } = passage;
    const part = isAdr ? partOf(passage, title) : 'decision';
    if (!part || NO_STATEMENT.test(text)) return [];
    const names = namesIn(text);
    if (leads.has(text) && names.length === 0) return [];
    const section = [...new Set([isAdr ? title : '', headings.at(-1)])].filter(Boolean).join(' > ');
    const source = { path, line, kind, section, ...(status && { status }) };
    return [{ ...passage, ...shared, source, isBackground: part === 'background', names }];
  });
  const replaces = isAdr && status !== 'proposed' && status !== 'rejected' ? replacedBy(prose) : [];
  return { path, hash, isLink: stats?.isSymbolicLink() ?? false, replaces, written };
}

const FORMATS: Derived<[path: string, format: Format][]> = keptUnless(altersFileList, ({ byPath }) => {
  const found: [string, Format][] = [];
  for (const path of byPath.keys()) {
    const format = formatOf(path);
    if (format) found.push([path, format]);
  }
  return found;
});

function readDocuments(snapshot: Snapshot, known?: Map<string, Document>): Map<string, Document> {
  const documents = new Map<string, Document>();
  for (const [path, format] of snapshot.get(FORMATS)) {
    const hash = snapshot.byPath.get(path)?.hash;
    const last = known?.get(path);
    if (hash) documents.set(path, last?.hash === hash ? last : readDocument(snapshot.root, path, hash, format));
  }
  return documents;
}

const DOCUMENTS: Derived<Map<string, Document>> = {
  build: (snapshot) => readDocuments(snapshot),
  update: (known, _delta, snapshot) => readDocuments(snapshot, known),
};

/** Projects keep one text under several names for their several editors. It counts once, and in the real file. */
function writtenIn(documents: Document[]): Written[] {
  documents.sort((a, b) => Number(a.isLink) - Number(b.isLink) || compareText(a.path, b.path));
  const replacing = documents.filter(({ replaces }) => replaces.length > 0);
  const seen = new Set<string>();
  return documents.flatMap(({ path, written }) => {
    // The older record is often left as it was.
    const isReplaced = replacing.some((later) => later.replaces.some((words) => refersTo(words, later.path, path)));
    return written.flatMap((one): Written[] => {
      const key = JSON.stringify([one.source.kind === 'adr' ? path : one.scope, one.lead, one.text]);
      if (seen.has(key)) return [];
      seen.add(key);
      return [isReplaced ? { ...one, source: { ...one.source, status: 'superseded' } } : one];
    });
  });
}

/** "`parseToken` in `src/auth.ts`" is about the function, and not about all of its file. */
function narrowest(places: Place[]): Place[] {
  const byText = new Map(places.map((place) => [placeText(place), place]));
  const texts = [...byText.keys()];
  return [...byText].flatMap(([text, place]) => (texts.some((other) => other.startsWith(`${text}#`)) ? [] : place));
}

function anchored(written: Written, resolve: Resolver, placesUnder: Map<string, Place[]>): Statement {
  const { source, folder, text, names, headings, lead } = written;
  if (isRetired(source.status)) return { ...written, places: [], under: [], unresolved: [] };
  const meaningsOf = (some: Name[], around: string): Place[][] =>
    some.map((name) => resolve(name, { path: source.path, folder, text: around }));
  const sure = (meanings: Place[][]): Place[] => narrowest(meanings.filter(({ length }) => length === 1).flat());
  const opening = `${headings.at(-1) ?? ''} ${lead}`;
  const key = `${source.path}\0${opening}`;
  const under = placesUnder.get(key) ?? sure(meaningsOf(namesIn(opening), opening));
  placesUnder.set(key, under);
  const meanings = meaningsOf(names, text);
  return { ...written, places: sure(meanings), under, unresolved: names.filter((_, at) => !meanings[at]?.length) };
}

interface Anchored {
  statements: Statement[];
  learned: Learned;
  /** Each stays the same object for as long as it is true. */
  grounds: unknown[];
}

function groundsOf(snapshot: Snapshot): unknown[] {
  const documents = [...snapshot.get(DOCUMENTS).values()];
  const kinds = documents.length > 0 ? [NodeKind.table, NodeKind.column, NodeKind.route] : [];
  return [...documents, ...kinds.map(snapshot.namedNodes)];
}

/** Whether an edit has brought a symbol that was looked for, or has taken away or altered one that was found. */
function altersLearned({ names, symbols, readsFields }: Learned, delta: Delta, snapshot: Snapshot): boolean {
  if (readsFields && altersGraph(delta)) return true;
  const now = new Map([...delta.edited].flatMap(snapshot.symbols.inFile).map((symbol) => [symbol.id, symbol]));
  const isNew = ({ id, name }: IndexedSymbol): boolean =>
    !symbols.has(id) && delta.symbols.has(id) && names.has(name.slice(name.lastIndexOf('.') + 1));
  const differs = ({ id, fileId, exported, kind }: IndexedSymbol): boolean =>
    delta.edited.has(fileId) && (now.get(id)?.exported !== exported || now.get(id)?.kind !== kind);
  return [...now.values()].some(isNew) || [...symbols.values()].some(differs);
}

const STATEMENTS: Derived<Anchored> = {
  build(snapshot) {
    const learned = nothingLearned();
    const resolve = resolverFor(snapshot, learned);
    const placesUnder = new Map<string, Place[]>();
    const written = writtenIn([...snapshot.get(DOCUMENTS).values()]);
    return {
      statements: written.map((one) => anchored(one, resolve, placesUnder)),
      learned,
      grounds: groundsOf(snapshot),
    };
  },
  update(kept, delta, snapshot) {
    if (altersFileList(delta)) return undefined;
    const grounds = groundsOf(snapshot);
    const isSame = grounds.length === kept.grounds.length && grounds.every((one, at) => one === kept.grounds[at]);
    return isSame && !altersLearned(kept.learned, delta, snapshot) ? kept : undefined;
  },
};

/** In the order of their files and lines. They are plain data, and outlive the snapshot. */
export const statementsIn = (snapshot: Snapshot): Statement[] => snapshot.get(STATEMENTS).statements;
