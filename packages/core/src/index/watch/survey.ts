// Which folders a watcher has to cover, so that no change to the project's files can escape it.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readProjectConfig } from '../../files/config-text.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { listFiles } from '../../files/list.js';
import { type Layout, listWithin, scopesByCheckout } from '../../files/list-within.js';
import { folderOf, foldersAbove, isAtOrInside } from '../../files/paths.js';
import { ifPresent, lstatIfPresent } from '../../files/read.js';
import { repositoryTop } from '../../files/repositories.js';
import { walk } from '../../files/walk.js';
import { splitFields, tryGit } from '../../support/git.js';

export interface Survey {
  files: ReadonlySet<string>;
  /** Those with files of the project, and those where a new file would be one. */
  folders: Set<string>;
  /** A symlink changes with its target, and no event says so. */
  links: readonly string[];
  /** The nested repositories that were listed. */
  repositories: readonly string[];
  layout: Layout;
}

/** Git also reads ignore rules from above the root and from the user's settings. `folders` lie in `checkout`. */
async function ignoredByGit(root: string, checkout: string, folders: string[]): Promise<Set<string>> {
  if (folders.length === 0 || !repositoryTop(join(root, checkout))) return new Set();
  // With `./`, no name is taken for a pathspec's magic. Without a final slash, `logs/*` does not match `logs` itself.
  const asked = ['.', ...folders.map((folder) => `./${checkout ? folder.slice(checkout.length + 1) : folder}`)];
  const input = asked.map((path) => `${path}\0`).join('');
  const { stdout } = await tryGit(join(root, checkout), ['check-ignore', '-z', '--stdin'], { input });
  const ignored = splitFields(stdout);
  // A root that an outer repository ignores is listed without git.
  return new Set(ignored.includes('.') ? [] : ignored.map((path) => posix.join(checkout, path)));
}

export async function survey(root: string): Promise<Survey> {
  const config = readProjectConfig(root);
  const listing = await listFiles(root, config);
  const files = listing.paths;
  const repositories = listing.repositories.map(({ folder }) => folder);
  const folders = new Set(['']);
  const addWithParents = (start: string): void => {
    for (let folder = start; !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  };
  for (const file of files) addWithParents(folderOf(file));
  for (const repository of repositories) addWithParents(repository);
  const links: string[] = [];
  for (const checkout of ['', ...repositories]) {
    const tree = walk(root, checkout, patternMatcher(config.ignore));
    const withoutFiles = tree.folders.filter((folder) => !folders.has(folder));
    const ignored = await ignoredByGit(root, checkout, withoutFiles);
    for (const folder of withoutFiles) if (!ignored.has(folder)) folders.add(folder);
    links.push(...tree.links.filter((link) => files.has(link)));
  }
  return { files, folders, links, repositories, layout: listing };
}

/** As `survey`, the folders at these paths and below. Undefined if it takes a survey of everything. */
export async function foldersWithin(root: string, layout: Layout, scopes: string[]): Promise<Set<string> | undefined> {
  const config = readProjectConfig(root);
  const isWithin = (folder: string): boolean => scopes.some((scope) => isAtOrInside(folder, scope));
  const trees = [...scopesByCheckout(layout, scopes)].map(([checkout, own]) => ({
    checkout,
    ...walk(root, checkout, patternMatcher(config.ignore), own),
  }));
  const isEmpty = scopes.every((scope) => ifPresent(() => readdirSync(join(root, scope)))?.length === 0);
  const files = isEmpty ? [] : await listWithin(root, config, layout, scopes);
  if (!files || trees.some(({ links, repositories }) => links.length + repositories.length > 0)) return undefined;
  const folders = new Set([...files].flatMap((file) => foldersAbove(file).filter(isWithin)));
  for (const tree of trees) {
    const withoutFiles = tree.folders.filter((folder) => isWithin(folder) && !folders.has(folder));
    const ignored = await ignoredByGit(root, tree.checkout, withoutFiles);
    for (const folder of withoutFiles) if (!ignored.has(folder)) folders.add(folder);
  }
  return folders;
}

/**
 * For when git's index has changed, as it does with each `git add`: the files that it now lists besides those of the
 * survey. Undefined if anything else about the listing differs, or they lie in a folder that has no watch.
 */
export async function newlyListed(root: string, surveyed: Survey): Promise<string[] | undefined> {
  const listing = await listFiles(root, readProjectConfig(root));
  const textOf = ({ repositories, unread, walked }: Layout): string => JSON.stringify([repositories, unread, walked]);
  const isThere = (path: string): boolean => lstatIfPresent(join(root, path)) !== undefined;
  const gained = [...listing.paths].filter((path) => !surveyed.files.has(path));
  const isSame =
    textOf(listing) === textOf(surveyed.layout) &&
    gained.every((path) => surveyed.folders.has(folderOf(path))) &&
    [...surveyed.files].every((path) => listing.paths.has(path) || !isThere(path));
  if (isSame) Object.assign(surveyed, { files: listing.paths, layout: listing });
  return isSame ? gained : undefined;
}

export function haveSameFolders({ folders: a }: Survey, { folders: b }: Survey): boolean {
  return a.size === b.size && [...a].every((folder) => b.has(folder));
}
