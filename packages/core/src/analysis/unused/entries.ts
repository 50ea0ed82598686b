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
import { globsIn } from './named-files.js';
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

const QUOTED_GLOB = /['"`][^'"`\s]*\/[^'"`\s]*\*[^'"`\s]*['"`]/g;

/** The globs in the product's code, as for an ORM's entities. */
function globsInCode({ snapshot, texts }: Survey): string[] {
  const loaders = [...snapshot.byId.values()].filter(
    (file) =>
      (isCode(file.path) || /ormconfig/.test(file.path)) &&
      !snapshot.isTest(file) &&
      !(file.flags & FileFlag.governs) &&
      !/(^|\/)\.|(lint|tailwind|prettier|i18n)[^/]*$/.test(file.path),
  );
  return loaders.flatMap(({ path }) => (texts.of(path).match(QUOTED_GLOB) ?? []).flatMap(globsIn));
}

const PLATFORM =
  /\.(ios|android|native|web|browser|node|deno|electron|desktop|mobile|dev|development|prod|production)$/;

/** Whether a bundler may take a file in place of another: `a.web.ts` or `a.js` for `a.ts`. */
function standInFinder({ snapshot }: Survey): (source: Source) => boolean {
  const { incoming } = snapshot.fileGraph();
  const keyOf = (path: string): string =>
    `${languageOf(path)?.name} ${path.replace(/(\.d)?\.\w+$/, '').replace(PLATFORM, '')}`;
  const isImported = (id: number): boolean => incoming.of(id).length > 0;
  const imported = new Set([...snapshot.byId.values()].flatMap(({ id, path }) => (isImported(id) ? keyOf(path) : [])));
  return ({ id, path }) => imported.has(keyOf(path)) && (!isImported(id) || PLATFORM.test(path.replace(/\.\w+$/, '')));
}

export function findEntries(survey: Survey): Set<number> {
  const { snapshot, texts, sources } = survey;
  const graph = snapshot.graph();
  const folders = new Set(scannedFolders(survey));
  const isGlobbed = globMatcher(globsInCode(survey));
  const isStandIn = standInFinder(survey);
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
      isStandIn(source) ||
      graph.incoming.of(id).some(isLoadedUnnamed)
    );
  };
  return new Set([...sources.values()].filter(isEntry).map(({ id }) => id));
}
