// Finds a folder's files without git, reading ignore files as git would.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { ignoreRules, isNeverEntered } from './ignore-rules.js';
import { overlap } from './paths.js';
import { ifPresent, lstatIfPresent, readProjectText, readTextIfPresent } from './read.js';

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

function withRules(text: string | undefined, prefix: string, stack: FolderRules[]): FolderRules[] {
  return text ? [{ prefix, rules: ignoreRules(text) }, ...stack] : stack;
}

/** What the ignore files let through. Paths are relative to the root, which is the folder `''`. */
export interface Tree {
  paths: string[];
  folders: string[];
  /** Those of `paths` that are symlinks. */
  links: string[];
  /** Those of `folders` that hold a `.git`. They have ignore rules of their own, and were not entered. */
  repositories: string[];
  /** Names that are not UTF-8, by which nothing can be opened. A folder's ends in a slash. */
  misnamed: string[];
}

/** Walks from `start`, the root or a repository nested in it. With `scopes`, it goes only to those paths and below. */
export function walk(
  root: string,
  start: string,
  skips: (folder: string) => boolean,
  scopes?: readonly string[],
): Tree {
  const isWanted = (path: string): boolean => !scopes || scopes.some((scope) => overlap(path, scope));
  const tree: Tree = { paths: [], folders: [], links: [], repositories: [], misnamed: [] };
  const top = start && `${start}/`;
  const excluded = readTextIfPresent(join(root, start, '.git/info/exclude'));
  const pending = [{ prefix: top, inherited: withRules(excluded, top, []) }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { prefix, inherited } = next;
    const entries = ifPresent(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? [];
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    tree.folders.push(prefix.slice(0, -1));
    if (prefix !== top && holds('.git')) tree.repositories.push(prefix.slice(0, -1));
    if (prefix !== top && (holds('.git') || holds('pyvenv.cfg'))) continue;
    const ownRules = holds('.gitignore') ? readProjectText(root, `${prefix}.gitignore`) : undefined;
    const stack = withRules(ownRules, prefix, inherited);
    for (const entry of entries) {
      if (!isWanted(prefix + entry.name)) continue;
      const isFolder = entry.isDirectory();
      const path = prefix + entry.name + (isFolder ? '/' : '');
      if ((isFolder && (isNeverEntered(path) || skips(path))) || isIgnored(path, stack)) continue;
      if (entry.name.includes('\ufffd') && !lstatIfPresent(join(root, path))) tree.misnamed.push(path);
      else if (isFolder) pending.push({ prefix: path, inherited: stack });
      else {
        tree.paths.push(path);
        if (entry.isSymbolicLink()) tree.links.push(path);
      }
    }
  }
  return tree;
}
