// What one checkout holds, leaving out the repositories nested in it.
import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { indexOfHook, splitFields, tryGit } from '../support/git.js';
import { lstatIfPresent } from './read.js';
import { commonGitFolder, repositoryTop } from './repositories.js';
import { walk } from './walk.js';

/** Paths are relative to the root. */
export interface Checkout {
  paths: string[];
  /** Tracked files that git does not expect on the disk, as those outside a sparse checkout. */
  skipped: string[];
  /** Names that are not UTF-8, by which nothing can be opened. A folder's ends in a slash. */
  misnamed: string[];
  submodules: string[];
  /** Nested repositories that this one does not track. */
  repositories: string[];
  /** Why git could not be asked, when that is worth a warning. */
  obstacle?: string;
  isWalked?: true;
}

export const GITLINK_MODE = '160000';
const LIST = [
  'ls-files',
  '-z',
  '-t',
  '--stage',
  '--cached',
  '--others',
  '--exclude-standard',
  '--exclude=node_modules/',
];

/** A field is `? path` for what is untracked, and `<tag> <mode> <object> <stage>\tpath` for the rest. */
const startOfPath = (field: string): number => (field.startsWith('?') ? 2 : field.indexOf('\t') + 1);

/** Latin-1 keeps each byte as it is, so that the disk can be asked whether such a file is still there. */
function misnamedIn(folder: string, output: Buffer): Map<string, { isPresent: boolean }> {
  const fields = isUtf8(output) ? [] : output.toString('latin1').split('\0');
  const names = fields.map((field) => Buffer.from(field.slice(startOfPath(field)), 'latin1'));
  const isPresent = (name: Buffer): boolean => !!lstatIfPresent(Buffer.concat([Buffer.from(`${folder}/`), name]));
  const misnamed = new Map<string, { isPresent: boolean }>();
  for (const name of names.filter((bytes) => !isUtf8(bytes))) {
    // Two such names can decode alike.
    misnamed.set(name.toString(), { isPresent: misnamed.get(name.toString())?.isPresent || isPresent(name) });
  }
  return misnamed;
}

function parseListing(root: string, folder: string, output: Buffer): Checkout {
  const checkout: Checkout = { paths: [], skipped: [], misnamed: [], submodules: [], repositories: [] };
  const misnamed = misnamedIn(join(root, folder), output);
  for (const field of splitFields(output)) {
    const name = field.slice(startOfPath(field));
    const path = folder ? `${folder}/${name}` : name;
    // Inside a submodule that is not checked out, git lists the submodule itself.
    if (name === './') continue;
    if (misnamed.size > 0 && misnamed.has(name)) {
      if (misnamed.get(name)?.isPresent) checkout.misnamed.push(path);
    } else if (name.endsWith('/')) checkout.repositories.push(path.slice(0, -1));
    else if (!field.startsWith('?') && field.startsWith(GITLINK_MODE, 2)) checkout.submodules.push(path);
    else (field.startsWith('S') ? checkout.skipped : checkout.paths).push(path);
  }
  return checkout;
}

/** `folder` is the root, `''`, or a repository nested in it. Where git cannot list it, it is walked. */
export async function listCheckout(
  root: string,
  folder: string,
  skips: (folder: string) => boolean,
  signal?: AbortSignal,
): Promise<Checkout> {
  const isInGit = folder ? commonGitFolder(join(root, folder)) : repositoryTop(root);
  const env = folder ? undefined : indexOfHook();
  const result = isInGit ? await tryGit(join(root, folder), LIST, { env, signal }) : undefined;
  const listed = result?.ok ? parseListing(root, folder, result.stdout) : undefined;
  // Git lists nothing for a root that an outer repository ignores.
  if (listed && (folder !== '' || Object.values(listed).some((paths) => paths.length > 0))) return listed;
  const { paths, misnamed, repositories } = walk(root, folder, skips);
  return { paths, misnamed, repositories, skipped: [], submodules: [], obstacle: result?.obstacle, isWalked: true };
}

/** What git lists at these paths of a checkout, and below them. Undefined if it gives no answer. */
export async function listInCheckout(
  root: string,
  folder: string,
  scopes: readonly string[],
  signal?: AbortSignal,
): Promise<Checkout | undefined> {
  const own = scopes.map((scope) => (folder ? scope.slice(folder.length + 1) : scope));
  const env = folder ? undefined : indexOfHook();
  const result = await tryGit(join(root, folder), ['--literal-pathspecs', ...LIST, '--', ...own], { env, signal });
  return result.ok ? parseListing(root, folder, result.stdout) : undefined;
}
