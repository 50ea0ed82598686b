import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { indexOfHook, splitFields, tryGit } from '../support/git.js';
import type { Config } from './config.js';
import { ignoreRules, isNeverEntered, isNeverIndexed, patternMatcher } from './ignore-rules.js';
import { ifPresent, readTextIfPresent } from './read.js';
import { repositoryTop } from './repositories.js';

interface FolderRules {
  prefix: string;
  rules: Ignore;
}

/** The nearest rule that speaks of a path decides. */
function isIgnored(path: string, stack: readonly FolderRules[]): boolean {
  for (const { prefix, rules } of stack) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function withRulesFrom(file: string, prefix: string, stack: FolderRules[]): FolderRules[] {
  const text = readTextIfPresent(file);
  return text ? [{ prefix, rules: ignoreRules(text) }, ...stack] : stack;
}

/** What the ignore files under the root let through. The root is the folder `''`. */
export interface Tree {
  paths: string[];
  folders: string[];
  /** Those of `paths` that are symlinks. */
  links: string[];
}

export function walk(root: string, skips: (folder: string) => boolean = () => false): Tree {
  const tree: Tree = { paths: [], folders: [], links: [] };
  const pending = [{ prefix: '', inherited: withRulesFrom(join(root, '.git/info/exclude'), '', []) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { prefix, inherited } = next;
    const entries = ifPresent(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? [];
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    tree.folders.push(prefix.slice(0, -1));
    if (prefix && (holds('.git') || holds('pyvenv.cfg'))) continue;
    const stack = holds('.gitignore') ? withRulesFrom(join(root, prefix, '.gitignore'), prefix, inherited) : inherited;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (!entry.isDirectory()) {
        if (isIgnored(path, stack)) continue;
        tree.paths.push(path);
        if (entry.isSymbolicLink()) tree.links.push(path);
      } else if (!isNeverEntered(path) && !isIgnored(`${path}/`, stack) && !skips(`${path}/`)) {
        pending.push({ prefix: `${path}/`, inherited: stack });
      }
    }
  }
  return tree;
}

async function listThroughGit(root: string): Promise<string[] | undefined> {
  if (!repositoryTop(root)) return undefined;
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--exclude=node_modules/'];
  const { ok, stdout } = await tryGit(root, args, { env: indexOfHook() });
  // Git lists nothing for a root that an outer repository ignores, and a nested repository as `folder/`.
  const paths = ok ? splitFields(stdout).filter((path) => !path.endsWith('/')) : [];
  return paths.length > 0 ? paths : undefined;
}

/** The paths that belong to the project. Some may be gone from the disk, or not be regular files. */
export async function listFiles(root: string, config: Config): Promise<Set<string>> {
  const paths = (await listThroughGit(root)) ?? walk(root).paths;
  const ignored = patternMatcher(config.ignore);
  return new Set(paths.filter((path) => !isNeverIndexed(path) && !ignored(path)));
}
