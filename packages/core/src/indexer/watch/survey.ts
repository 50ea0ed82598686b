// Which folders a watcher has to cover, so that no change to the project's files can escape it.
import { readConfig } from '../../files/config.js';
import { patternMatcher } from '../../files/ignore-rules.js';
import { listFiles, walk } from '../../files/list.js';
import { folderOf } from '../../files/paths.js';
import { repositoryTop } from '../../files/repositories.js';
import { splitFields, tryGit } from '../../support/git.js';

export interface Survey {
  files: ReadonlySet<string>;
  /** Those with files of the project, and those where a new file would be one. */
  folders: ReadonlySet<string>;
  /** A symlink changes with its target, and no event says so. */
  links: readonly string[];
}

/** Git also reads ignore rules from above the root and from the user's settings. */
async function ignoredByGit(root: string, folders: string[]): Promise<Set<string>> {
  if (folders.length === 0 || !repositoryTop(root)) return new Set();
  // With `./`, no name is taken for a pathspec's magic. Without a final slash, `logs/*` does not match `logs` itself.
  const asked = ['.', ...folders.map((folder) => `./${folder}`)].map((path) => `${path}\0`).join('');
  const ignored = splitFields((await tryGit(root, ['check-ignore', '-z', '--stdin'], { input: asked })).stdout);
  // A root that an outer repository ignores is listed without git.
  return new Set(ignored.includes('.') ? [] : ignored.map((path) => path.slice(2)));
}

export async function survey(root: string): Promise<Survey> {
  const config = readConfig(root);
  const files = await listFiles(root, config);
  const folders = new Set(['']);
  for (const file of files) {
    for (let folder = folderOf(file); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  const tree = walk(root, patternMatcher(config.ignore));
  const withoutFiles = tree.folders.filter((folder) => !folders.has(folder));
  const ignored = await ignoredByGit(root, withoutFiles);
  for (const folder of withoutFiles) if (!ignored.has(folder)) folders.add(folder);
  return { files, folders, links: tree.links.filter((link) => files.has(link)) };
}

export function haveSameFolders({ folders: a }: Survey, { folders: b }: Survey): boolean {
  return a.size === b.size && [...a].every((folder) => b.has(folder));
}
