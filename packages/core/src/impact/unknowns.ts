// Where the graph stops, as far as that bears on one answer.
import { folderOf, nameOf, stemOf } from '../files/paths.js';
import type { FileEntry } from '../graph/store/catalog.js';
import type { IndexView } from '../graph/view.js';
import type { UnknownFact } from '../languages/facts.js';
import { languageOf } from '../languages/registry.js';
import { compareText } from '../support/collections.js';
import { governedScope, isInert } from './tests/governed.js';

export interface Unknown {
  path: string;
  line: number;
  reason: string;
}

interface StoredUnknown extends Unknown {
  fileId: number;
  scope: UnknownFact['scope'];
  hint: string | null;
}

function storedUnknowns(view: IndexView): StoredUnknown[] {
  return view.cached('unknowns', () => {
    const stored = view.db
      .sql<StoredUnknown>(
        "SELECT file_id AS fileId, path, line, reason, scope, hint FROM unknowns JOIN files ON files.id = file_id WHERE scope != 'tables'",
      )
      .all();
    for (const { id, path, skipped } of view.byId.values()) {
      if (!skipped || languageOf(path)?.depth !== 'graph') continue;
      // A bundle's imports are long since resolved, so it hides no dependency on the project's source.
      const scope = skipped === 'minified' ? 'file' : 'project';
      stored.push({
        fileId: id,
        path,
        line: 1,
        reason: `was skipped as ${skipped}, so its imports are not known`,
        scope,
        hint: null,
      });
    }
    return stored;
  });
}

/** Why the graph cannot tell who uses a file, if it cannot. */
function blindSpot(view: IndexView, path: string): string | undefined {
  const language = languageOf(path);
  if (language?.depth === 'declarations')
    return `${language.name} has no graph, so what depends on this file is not known`;
  if (governedScope(path)) return 'configures how other files are built or tested, which the graph does not follow';
  const file = view.byPath.get(path);
  const isImported = file && view.graph().incoming.of(file.id).length > 0;
  return language || isImported || isInert(path)
    ? undefined
    : 'is in a language or format that has no graph, so code that reads or runs it is not known';
}

export function blindSpots(view: IndexView, paths: readonly string[]): Unknown[] {
  return paths.flatMap((path) => {
    const reason = blindSpot(view, path);
    return reason ? [{ path, line: 1, reason }] : [];
  });
}

/** Where these files declare names that other files use without importing them. */
export function globalDeclarations(view: IndexView, files: ReadonlySet<number>): Unknown[] {
  return storedUnknowns(view).filter(({ fileId, scope }) => scope === 'users' && files.has(fileId));
}

function sortUnknowns(unknowns: readonly Unknown[]): Unknown[] {
  const distinct = new Map(
    unknowns.map(({ path, line, reason }) => [`${path} ${line} ${reason}`, { path, line, reason }]),
  );
  return [...distinct.values()].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.reason, b.reason),
  );
}

/** The gaps in the target's own files first, then those elsewhere that could hide a dependency on anything reached. */
export function unknownsFor(view: IndexView, own: readonly FileEntry[], reached: Iterable<number>): Unknown[] {
  const stored = storedUnknowns(view);
  const ownIds = new Set(own.map((file) => file.id));
  const hints = new Set(stored.map(({ hint }) => hint));
  const hinted = new Set<string>();
  if ([...hints].some(Boolean)) {
    const namesOf = view.cached('import names', () => new Map<number, string>());
    for (const id of [...ownIds, ...reached]) {
      const name = namesOf.get(id) ?? importName(view.file(id).path);
      namesOf.set(id, name);
      if (hints.has(name)) hinted.add(name);
    }
  }
  const languages = new Set(own.map((file) => languageOf(file.path)).filter((language) => language?.depth === 'graph'));
  const isNear = ({ path, scope, hint }: StoredUnknown): boolean => {
    const language = languageOf(path);
    const isForeign = languages.size > 0 && language?.depth === 'graph' && !languages.has(language);
    return scope === 'project' && !isForeign && (hint === null || hinted.has(hint));
  };
  return [
    ...sortUnknowns(stored.filter(({ fileId }) => ownIds.has(fileId))),
    ...sortUnknowns(stored.filter((unknown) => !ownIds.has(unknown.fileId) && isNear(unknown))),
  ];
}

/** The last part of a specifier that would mean this file. */
function importName(path: string): string {
  const name = nameOf(stemOf(path));
  return name === 'index' || name === '__init__' ? nameOf(folderOf(path)) : name;
}
