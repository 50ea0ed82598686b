// What two clones of one repository have in common, wherever they are.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../../files/read.js';
import { tryGit } from '../../support/git.js';
import type { StoreLocation } from './location.js';

/** Bounds the time spent on a vast history, where an old commit serves as well as the first. */
const COMMITS_READ = 20_000;

/** `git@host:team/app.git` and `https://user:token@host/team/app` are both `host/team/app`. */
export function plainAddress(url: string): string {
  return url
    .replace(/^"|"$/g, '')
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^[^/]*@/, '')
    .replace(/:(?:\d+\/|\/)?/, '/')
    .replace(/\/?(?:\.git)?\/?$/, '')
    .toLowerCase();
}

/** The addresses of the remotes, without credentials. Reading git's file is much quicker than starting git. */
export function remotesOf({ gitFolder }: StoreLocation): string[] {
  const config = (gitFolder && ifPresent(() => readFileSync(join(gitFolder, 'config'), 'utf8'))) ?? '';
  return config
    .split(/^\s*\[/m)
    .filter((section) => section.startsWith('remote '))
    .flatMap((section) => /^\s*url\s*=\s*(.*\S)/m.exec(section)?.[1] ?? [])
    .map(plainAddress);
}

/** Undefined outside git, and before the first commit. */
export async function firstCommitOf({ gitFolder, top }: StoreLocation): Promise<string | undefined> {
  if (!gitFolder || !top) return undefined;
  const { ok, stdout } = await tryGit(top, ['rev-list', '--first-parent', `--max-count=${COMMITS_READ}`, 'HEAD', '--']);
  return ok ? stdout.toString().trim().split('\n').at(-1) : undefined;
}

/** Those of the commits that this repository has. */
export async function commitsIn({ top }: StoreLocation, commits: string[]): Promise<string[]> {
  if (!top || commits.length === 0) return [];
  const { stdout } = await tryGit(top, ['cat-file', '--batch-check'], { input: `${commits.join('\n')}\n` });
  return commits.filter((commit) => stdout.includes(`${commit} commit `));
}
