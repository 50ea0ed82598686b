// The files that something other than an import loads. Whatever does may take any of their exports.

import { globMatcher } from '../../files/globs.js';
import { folderOf, foldersAbove, isInside, joinPath, relativeTo } from '../../files/paths.js';
import { FRAMEWORKS } from '../../frameworks/list.js';
import { isCode, languageOf } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import { FileFlag } from '../../index/store/schema.js';
import { Edge, Flag } from '../../model/edges.js';
import { isPublished } from '../impact/core-files.js';
import { computedImporters } from '../unknowns/gaps.js';
import type { Source, Survey } from './survey.js';

const SCRIPTS = /(^|\/)(scripts?|bin)\//;
const LOADERS = FRAMEWORKS.filter(({ loads }) => loads);

function isConventional({ texts }: Survey, { path, home }: Source): boolean {
  const { name = '', manifests = [], dependencyLists = [] } = languageOf(path) ?? {};
  const isListed = (dependency: string): boolean =>
    foldersAbove(path).some((folder) =>
      [...manifests, ...dependencyLists].some((file) => {
        const text = texts.of(joinPath(folder, file));
        return file.endsWith('.json') ? text.includes(`"${dependency}"`) : text.toLowerCase().includes(dependency);
      }),
    );
  const inner = home.folder ? relativeTo(home.folder, path) : path;
  return LOADERS.some(
    ({ languages, loads, dependencies }) =>
      languages.includes(name) && loads?.test(inner) && (dependencies?.some(isListed) ?? true),
  );
}

const OWN_FOLDER = /\b(__dirname|import\.meta\.dirname|__path__|__file__|__package__)\b/;

/** The folders of code that imports by a computed name, or calls code that does, and that speaks of its own folder. */
function scannedFolders({ snapshot, texts }: Survey): string[] {
  const links = snapshot.fileGraph();
  const loaders = computedImporters(snapshot).flatMap((file) => [
    file,
    ...[...links.incoming.of(file)].flatMap((link) => (links.bits(link) & Tie.uses ? links.from(link) : [])),
  ]);
  const paths = loaders.map(snapshot.file).flatMap((file) => (snapshot.isTest(file) ? [] : file.path));
  return paths.filter((path) => OWN_FOLDER.test(texts.of(path))).map(folderOf);
}

const GLOB = /['"`]([^'"`\s]*\/[^'"`\s]*\*[^'"`\s]*)['"`]/g;

/** The globs in the product's code, as for an ORM's entities. They often mean the built files, so their start is dropped. */
function globsInCode({ snapshot, texts }: Survey): string[] {
  const loaders = [...snapshot.byId.values()].filter(
    (file) =>
      (isCode(file.path) || /ormconfig/.test(file.path)) &&
      !snapshot.isTest(file) &&
      !(file.flags & FileFlag.governs) &&
      !/(^|\/)\.|(lint|tailwind|prettier|i18n)[^/]*$/.test(file.path),
  );
  return loaders.flatMap(({ path }) =>
    [...texts.of(path).matchAll(GLOB)].flatMap(([, glob = '']) => {
      const tail = glob
        .replace(/^.*\$\{[^}]*\}|^(\.*\/)+/, '')
        .replace(/^\/?((dist|build|out|lib|src)\/)?/, '')
        .replace(/\.[cm]?js$/, '.*');
      // With no word of its own beside the extension, it would take in every file.
      const isSpecific = /[a-z]{3}/i.test(tail.replace(/(\.\w+|\.?\{[^}]*\})$/, ''));
      return isSpecific && /[.}][^/]*$/.test(tail) ? `**/${tail}` : [];
    }),
  );
}

export function findEntries(survey: Survey): Set<number> {
  const { snapshot, texts, sources } = survey;
  const graph = snapshot.graph();
  const folders = new Set(scannedFolders(survey));
  const isGlobbed = globMatcher(globsInCode(survey));
  const isLoadedUnnamed = (edge: number): boolean =>
    graph.kind(edge) === Edge.sets_up ||
    (graph.kind(edge) === Edge.imports && (graph.bits(edge) & Flag.possible) !== 0);
  const isScanned = (path: string): boolean =>
    folders.has(folderOf(path)) || [...folders].some((folder) => folder.includes('/') && isInside(path, folder));
  const isEntry = (source: Source): boolean => {
    const { id, path, rules, home } = source;
    return (
      isPublished(snapshot, id) ||
      SCRIPTS.test(path) ||
      texts.of(path).startsWith('#!/') ||
      rules.isEntry(path, texts.of(path), home) ||
      isConventional(survey, source) ||
      isScanned(path) ||
      isGlobbed(path) ||
      graph.incoming.of(id).some(isLoadedUnnamed)
    );
  };
  return new Set([...sources.values()].filter(isEntry).map(({ id }) => id));
}
