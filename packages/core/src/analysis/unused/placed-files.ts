// Files that nothing imports or names, but that a tool which we do not know may load by their place.

import { globMatcher } from '../../files/globs.js';
import { folderOf, foldersAbove, joinPath, nameOf, relativeTo } from '../../files/paths.js';
import { isCode } from '../../frameworks/registry.js';
import { FileFlag } from '../../index/store/schema.js';
import { Flag } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { isInert } from '../tests/governed.js';
import { globsIn } from './named-files.js';
import type { Source, Survey } from './survey.js';

const MIN_LOADED_TOGETHER = 4;
/** What tools commonly ask a module for. */
const ASKED_FOR =
  /^(\w*_handler|handler?|main|setup|teardown|register|install|(de)?activate|config|meta(data)?|up|down|seed|load(er)?|hooks?|plugin|middleware|app(lication)?|get(Router|StaticPaths)|on[A-Z]\w+|task_\w+)$/;

/** A file that stands for its folder has its neighbours one level up. */
const placeOf = (path: string): string => folderOf(/\/(index|__init__)\.\w+$/.test(path) ? folderOf(path) : path);

/** Returns why an unimported file may be in use all the same. */
export function placeDoubter(survey: Survey, isImported: (id: number) => boolean): (one: Source) => string | undefined {
  const { snapshot, sources, texts, symbolsOf, isTest } = survey;
  const graph = snapshot.graph();
  const imported = [...sources.values()].filter(({ id }) => isImported(id));
  const livePlaces = new Set(imported.flatMap(({ path }) => [folderOf(path), placeOf(path)]));
  const liveTrees = new Set(imported.flatMap(({ path }) => foldersAbove(path)));
  const byFolder = new Map<string, Source[]>();
  for (const source of sources.values()) pushTo(byFolder, folderOf(source.path), source);
  const isConfig = (path: string): boolean =>
    !isInert(path) && (!isCode(path) || ((snapshot.byPath.get(path)?.flags ?? 0) & FileFlag.governs) !== 0);

  /** A linter's or a compiler's glob takes in the imported files too. A loader's takes in little else than these. */
  const globbedBy = once(() => {
    const configs = new Map(
      texts.paths.filter(isConfig).flatMap((path) => globsIn(texts.of(path)).map((glob) => [glob, path])),
    );
    return new Map(
      [...configs].flatMap(([glob, config]) => {
        const matches = globMatcher([glob]);
        const all = [...sources.values()].filter(({ path }) => matches(path));
        const unimported = all.filter(({ id }) => !isImported(id));
        return unimported.length * 2 >= all.length ? unimported.map(({ id }) => [id, config]) : [];
      }),
    );
  });

  function namerOf(folder: string): string | undefined {
    const name = nameOf(folder);
    const asPath = new RegExp(`/${escapeRegExp(name)}/?\\s*(['"\`,]|$)|['"\`]${escapeRegExp(name)}/?['"\`]`);
    return texts
      .filesWith(name)
      .find(
        (path) => !isInert(path) && !isTest(path) && texts.linesWith(path, name).some(({ text }) => asPath.test(text)),
      );
  }

  function looksLoaded({ id, path, rules }: Source): boolean {
    const isDefinition = (symbol: number): boolean => (graph.bits(graph.containerEdge(symbol)) & Flag.implicit) !== 0;
    return (
      Boolean(rules.defaultExport?.test(texts.of(path))) ||
      symbolsOf(id).some(
        (one) => one.exported && (ASKED_FOR.test(one.name) || (one.kind === 'variable' && isDefinition(one.id))),
      )
    );
  }

  return (source) => {
    const { id, path, rules, home } = source;
    const own = rules.doubtOfFile?.(path, texts.of(path), home);
    if (own) return own;
    const config = globbedBy().get(id);
    if (config) return `a glob in ${config} matches it`;
    const folder = folderOf(path);
    const siblings = byFolder.get(folder) ?? [];
    if (siblings.length >= MIN_LOADED_TOGETHER && !siblings.some((one) => isImported(one.id)))
      return 'nothing imports any file of its folder, so something may load them all';
    const [top = '', ...below] = (home.folder ? relativeTo(home.folder, path) : path).split('/');
    if (below.length === 0 ? !livePlaces.has(folder) : !liveTrees.has(joinPath(home.folder, top)))
      return 'it stands apart from the code that is imported, so a tool may load it';
    const isAtTop = below.length === 0 || (below.length === 1 && top === 'src');
    const isAlone = !livePlaces.has(folder) && !livePlaces.has(placeOf(path));
    if ((isAtTop || isAlone) && looksLoaded(source)) return 'a tool may load it by its place';
    const namer = (isAlone || placeOf(path) !== folder) && !isAtTop && namerOf(folder);
    return namer ? `${namer} names its folder` : undefined;
  };
}
