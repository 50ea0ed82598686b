// Which configs speak for a file, and what their rules make of a specifier.
import { folderOf, foldersAbove, isInside } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';
import type { Rule, RuleList } from './alias-rules.js';
import { ABOVE, CWD, ROOT, RULES_KEY } from './alias-rules.js';
import { packagesAround } from './packages.js';

/**
 * How a config stands to the importing file: `own` is above it in its package, `outer` is above its package, as at the
 * top of a monorepo, and `aside` is in another folder of its package.
 */
export type Standing = 'own' | 'outer' | 'aside';

interface ConfigList extends RuleList {
  rules: (Rule & { regExp: RegExp })[];
  config: string;
  /** The folder that it speaks for. */
  home: string;
  packageFolder: string;
}

export interface Match {
  list: ConfigList;
  standing: Standing;
  /** The specifier as each of the rule's targets rewrites it. */
  rewritten: string[];
  /** The rule gives one module, whatever else the specifier says: a mock or a shim, and not a folder's other name. */
  isFixed: boolean;
  /** It stands in for whatever ends in a certain way, as a stub for style sheets does. */
  isStub: boolean;
}

const packageFolderOf = (workspace: Workspace, folder: string): string =>
  packagesAround(workspace, folder)[0]?.folder ?? '';

function allLists(workspace: Workspace): ConfigList[] {
  return workspace.memo('config rules', () =>
    workspace.providers(RULES_KEY).flatMap(({ path, value }) => {
      const packageFolder = packageFolderOf(workspace, folderOf(path));
      const home = foldersAbove(path).find((folder) => folder === packageFolder || !CONFIG_FOLDERS.test(folder)) ?? '';
      return (JSON.parse(value) as RuleList[]).map((list) => {
        const rules = list.rules.map((rule) => ({ ...rule, regExp: new RegExp(rule.pattern, rule.flags) }));
        return { ...list, rules, config: path, home, packageFolder };
      });
    }),
  );
}

/** The lists of each folder above this one, nearest first, and last those that stand aside. */
function levelsAround(workspace: Workspace, folder: string): { standing: Standing; lists: ConfigList[] }[] {
  return workspace.memo(`config rules around ${folder}`, () => {
    const all = allLists(workspace);
    if (all.length === 0) return [];
    const own = packageFolderOf(workspace, folder);
    const homes = foldersAbove(`${folder}/x`);
    const above = homes.map((home) => ({
      standing: home === own || isInside(home, own) ? ('own' as const) : ('outer' as const),
      lists: all.filter((list) => list.home === home),
    }));
    const aside = all.filter(({ home, packageFolder }) => packageFolder === own && !homes.includes(home));
    return [...above, { standing: 'aside' as const, lists: aside }].filter(({ lists }) => lists.length > 0);
  });
}

function matchesIn(list: ConfigList, standing: Standing, specifier: string): Match[] {
  const matches: Match[] = [];
  for (const { regExp, targets, replacesAll } of list.rules) {
    const groups = regExp.exec(specifier);
    if (!groups) continue;
    const rewrite = (target: string): string => {
      const filled = target.replace(/\$(\d+|&)/g, (_, group: string) => groups[Number(group) || 0] ?? '');
      const [before, after] = [specifier.slice(0, groups.index), specifier.slice(groups.index + groups[0].length)];
      // `{ find: /\.svg$/, replacement: stub }` means the stub, and not the stub's path after a part of the specifier.
      return replacesAll ? filled : (filled.startsWith('<') ? '' : before) + filled + after;
    };
    const rewritten = targets.map(rewrite);
    const isFixed = rewritten.every((one, at) => one === targets[at]);
    matches.push({ list, standing, rewritten, isFixed, isStub: isFixed && regExp.test(`other/${specifier}`) });
    // Behind a test's mock, a later rule may tell where the real module is.
    if (!isFixed || !list.isForTests) break;
  }
  return matches;
}

/** The matches of each level that has any, nearest first. */
export function matchesByLevel(workspace: Workspace, folder: string, specifier: string): Match[][] {
  return levelsAround(workspace, folder)
    .map(({ standing, lists }) => lists.flatMap((list) => matchesIn(list, standing, specifier)))
    .filter((matches) => matches.length > 0);
}

/** A config above this folder that has rules which could not be read. */
export function openConfigAbove(workspace: Workspace, folder: string): string | undefined {
  const above = levelsAround(workspace, folder).filter(({ standing }) => standing !== 'aside');
  return above.flatMap(({ lists }) => lists).find(({ isOpen }) => isOpen)?.config;
}

/** The paths that a rewritten specifier may mean, likeliest first. It may also be the name of a package. */
export function pathsOf(workspace: Workspace, folder: string, { list }: Match, rewritten: string): string[] {
  const from = (bases: string[], path: string): string[] =>
    [...new Set(bases)].map((base) => workspace.join(base, path));
  const started = [list.home, list.packageFolder];
  if (rewritten.startsWith(ROOT)) return from([''], rewritten.slice(ROOT.length));
  if (rewritten.startsWith(CWD)) return from(started, rewritten.slice(CWD.length));
  if (rewritten.startsWith(ABOVE)) return from(foldersAbove(`${folder}/x`), rewritten.slice(ABOVE.length));
  const startsAtImporter = rewritten.startsWith('.') && !list.resolvesFromConfig;
  return from([...(startsAtImporter ? [folder] : []), folderOf(list.config), ...started], rewritten);
}

/** Folders whose configs speak for the folder above. */
export const CONFIG_FOLDERS =
  /(^|\/)(\.\w+|build|configs?|conf|scripts|tools|internals|webpack|jest|vite|tests?|unit|e2e)$/;
