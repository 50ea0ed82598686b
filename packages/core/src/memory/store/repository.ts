// What two clones of one repository have in common, wherever they are.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../../files/read.js';
import { gitOutput } from './git.js';
import type { StoreLocation } from './location.js';

/** Bounds the time spent on a vast history, which is then known by its remotes alone. */
const COMMITS_READ = 20_000;

/** `git@host:team/app.git` and `https://user:token@host/team/app` are both `host/team/app`. */
function plainAddress(url: string): string {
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

export function firstCommitOf({ gitFolder, top }: StoreLocation): string | undefined {
  if (!gitFolder) return undefined;
  const commits = gitOutput(top, ['rev-list', '--first-parent', `--max-count=${COMMITS_READ}`, 'HEAD', '--']);
  return commits?.toString().trim().split('\n').at(-1);
}
