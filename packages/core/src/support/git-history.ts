// A repository's latest commits, with the files that each changed.
import { type GitOptions, tryGit } from './git.js';

export interface Commit {
  /** In seconds. */
  time: number;
  subject: string;
  /** From the folder that git was asked in, and only those below it. A renamed file has both of its paths here. */
  paths: string[];
  /** Those of `paths` that it made. */
  added: string[];
}

const FORMAT = ['--no-merges', '--no-renames', '--no-show-signature', '--name-status', '--relative', '-z'];

function parseCommit(text: string): Commit {
  const [time, subject = '', ...fields] = text.split(/\0\n?/);
  const commit: Commit = { time: Number(time), subject, paths: [], added: [] };
  for (let at = 1; at < fields.length; at += 2) {
    commit.paths.push(fields[at] as string);
    if (fields[at - 1] === 'A') commit.added.push(fields[at] as string);
  }
  return commit;
}

/** Newest first, without merges. History only ever adds to an answer, so where git gives none the list is empty. */
export async function readCommits(cwd: string, limit: number, from = 'HEAD', options?: GitOptions): Promise<Commit[]> {
  const args = ['log', `-${limit}`, '--format=%x00%x01%ct%x00%s', ...FORMAT, '--end-of-options', from, '--'];
  const { stdout } = await tryGit(cwd, args, options);
  return stdout.toString('utf8').split('\0\x01').slice(1).map(parseCommit);
}
