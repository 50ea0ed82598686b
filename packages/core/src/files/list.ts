// Which files belong to the project: those of its own checkout, and of every submodule and repository nested in it.
import { join } from 'node:path';
import type { Config } from './config.js';
import { isNeverEntered, isNeverIndexed, patternMatcher } from './ignore-rules.js';
import { type Checkout, listCheckout } from './list-checkout.js';
import { folderOf, foldersAbove } from './paths.js';
import { type FolderCheck, lstatIfPresent, realFolders } from './read.js';
import { commonGitFolder, isLinkedWorktree, repositoryTop } from './repositories.js';

export interface NestedRepository {
  folder: string;
  /** The nested repository that holds it, or `''`. */
  parent: string;
  isSubmodule: boolean;
}

/** A part of the project that cannot be read. */
export interface Unread {
  cause: 'sparse' | 'misnamed' | 'submodule';
  /** A file, or a folder with a final slash when nothing is known of what it holds. */
  path: string;
  /** What to name in an answer: for a file outside a sparse checkout, the outermost folder that is missing. */
  place: string;
}

export interface Listing {
  /** Some may be gone from the disk, or not be regular files. */
  paths: Set<string>;
  /** Each comes after the one that holds it. */
  repositories: NestedRepository[];
  unread: Unread[];
  /** Why git could not list a checkout, which was walked instead. */
  obstacles: string[];
  /** The folders of all the checkouts that were walked. */
  walked: string[];
}

interface Search {
  root: string;
  listing: Listing;
  isLeftOut(path: string): boolean;
  isRealFolder: FolderCheck;
  /** The common git folders of the repositories that have a checkout in the listing. */
  seen: Set<string | undefined>;
}

const GITS_AT_ONCE = 8;

function addFiles({ root, listing, isLeftOut, isRealFolder }: Search, folder: string, checkout: Checkout): void {
  if (checkout.isWalked) listing.walked.push(folder);
  const wanted = (paths: string[]): string[] => paths.filter((path) => !isLeftOut(path));
  for (const path of wanted(checkout.paths)) listing.paths.add(path);
  for (const path of wanted(checkout.misnamed)) {
    listing.unread.push({ cause: 'misnamed', path, place: path.replace(/\/$/, '') });
  }
  for (const path of wanted(checkout.skipped)) {
    if (isRealFolder(folderOf(path)) && lstatIfPresent(join(root, path))) listing.paths.add(path);
    else {
      const place = foldersAbove(path).findLast((folder) => !isRealFolder(folder)) ?? path;
      listing.unread.push({ cause: 'sparse', path, place });
    }
  }
  if (checkout.obstacle) listing.obstacles.push(checkout.obstacle);
}

function nestedIn({ isLeftOut }: Search, parent: string, { submodules, repositories }: Checkout): NestedRepository[] {
  // A submodule with a merge conflict is listed once for each side.
  return [...new Set([...submodules, ...repositories])]
    .filter((folder) => !isLeftOut(`${folder}/`))
    .sort()
    .map((folder) => ({ folder, parent, isSubmodule: submodules.includes(folder) }));
}

/** A second checkout of a repository would put each of its files in the graph twice. The main checkout is preferred. */
function withoutOtherWorktrees({ root, seen }: Search, nested: NestedRepository[]): NestedRepository[] {
  const isLinked = ({ folder }: NestedRepository): boolean => isLinkedWorktree(join(root, folder));
  return [...nested.filter((one) => !isLinked(one)), ...nested.filter(isLinked)].filter((one) => {
    const common = commonGitFolder(join(root, one.folder));
    if (common === undefined) return !isLinked(one);
    if (seen.has(common)) return false;
    seen.add(common);
    return true;
  });
}

/** Lists these repositories, and returns those that they hold in turn. */
async function addNested(
  search: Search,
  nested: NestedRepository[],
  signal: AbortSignal | undefined,
): Promise<NestedRepository[]> {
  const { root, listing, isLeftOut, isRealFolder } = search;
  const listOne = async (repository: NestedRepository): Promise<[NestedRepository, Checkout | undefined]> => [
    repository,
    isRealFolder(repository.folder) ? await listCheckout(root, repository.folder, isLeftOut, signal) : undefined,
  ];
  const deeper: NestedRepository[] = [];
  for (let at = 0; at < nested.length; at += GITS_AT_ONCE) {
    for (const [repository, checkout] of await Promise.all(nested.slice(at, at + GITS_AT_ONCE).map(listOne))) {
      const { folder, isSubmodule } = repository;
      if (checkout && (checkout.paths.length > 0 || commonGitFolder(join(root, folder)))) {
        listing.repositories.push(repository);
        addFiles(search, folder, checkout);
        deeper.push(...nestedIn(search, folder, checkout));
      } else if (isSubmodule) listing.unread.push({ cause: 'submodule', path: `${folder}/`, place: folder });
    }
  }
  return deeper;
}

/** A folder's path ends in a slash. */
export function leftOutBy(config: Config): (path: string) => boolean {
  const ignored = patternMatcher(config.ignore);
  return (path) => (path.endsWith('/') ? isNeverEntered(path) : isNeverIndexed(path)) || ignored(path);
}

export async function listFiles(root: string, config: Config, signal?: AbortSignal): Promise<Listing> {
  const isLeftOut = leftOutBy(config);
  const listing: Listing = { paths: new Set(), repositories: [], unread: [], obstacles: [], walked: [] };
  const search: Search = { root, listing, isLeftOut, isRealFolder: realFolders(root), seen: new Set() };
  const own = await listCheckout(root, '', isLeftOut, signal);
  addFiles(search, '', own);
  let nested = nestedIn(search, '', own);
  if (nested.length > 0) search.seen.add(commonGitFolder(repositoryTop(root) ?? root));
  while (nested.length > 0) nested = await addNested(search, withoutOtherWorktrees(search, nested), signal);
  return listing;
}
