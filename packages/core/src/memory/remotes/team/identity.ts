// The names by which a team store knows a repository. A full clone knows the first commit, and a shallow one only
// where it came from. The store learns that the two belong together from any clone that knows both.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONFIG_FILE, readConfig } from '../../../files/config.js';
import { ifPresent } from '../../../files/read.js';
import { CographError } from '../../../support/errors.js';
import { gitLine } from '../../../support/git.js';
import { readSetting, writeSetting } from '../../records/records.js';
import { plainAddress } from '../../records/repository.js';
import type { Store } from '../../records/store.js';

export const FIRST_COMMIT = 'commit ';

export const NO_TEAM_BESIDE =
  "Memory that is kept beside another server's file may be of many projects, so it has no team store. Unset MEMORY_FILE_PATH to use one.";

/** In the store's settings, so that a branch without the name, or with another history, is still this repository. */
const GIVEN_NAME = 'repository name';
const KNOWN_COMMIT = 'first commit';

/** How many clones of clones on this machine are followed. */
const HOPS = 4;

interface Origins {
  commit?: string;
  address?: string;
}

/** Undefined before the first commit, and in a shallow clone that does not reach it. */
async function trueFirstCommit(folder: string, remote: string | undefined): Promise<string | undefined> {
  const ask = (...args: string[]): Promise<string | undefined> => gitLine(folder, ['--no-replace-objects', ...args]);
  for (const tip of [...(remote ? [`refs/remotes/${remote}/HEAD`] : []), 'HEAD']) {
    const commit = await ask('rev-list', '--first-parent', '--max-parents=0', tip, '--');
    if (!commit) continue;
    // Where history is cut off, the commit itself still names its parent.
    const text = await ask('cat-file', 'commit', commit);
    return text === undefined || /^tree \w+\nparent /.test(text) ? undefined : commit;
  }
  return undefined;
}

/** As git tells them apart: an address has a colon before any slash, and is no drive. */
function folderAt(url: string, from: string): string | undefined {
  if (url.startsWith('file://')) return fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://'));
  return /^[^/\\]{2,}:/.test(url) ? undefined : resolve(from, url);
}

async function originsOf(folder: string, known: string | undefined, hops: number): Promise<Origins> {
  const remotes = (await gitLine(folder, ['remote']))?.split('\n').filter(Boolean) ?? [];
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const url = remote && (await gitLine(folder, ['remote', 'get-url', '--', remote]));
  const commit = known ?? (await trueFirstCommit(folder, remote));
  if (!url) return { commit };
  const source = folderAt(url, folder);
  if (source === undefined) return { commit, address: plainAddress(url.replace(/\?.*/, '')) };
  // A path means nothing on another machine, so the repository that is there is asked.
  const path = [source, `${source}.git`].find((candidate) => ifPresent(() => statSync(candidate).isDirectory()));
  return !commit && path && hops > 0 ? originsOf(path, undefined, hops - 1) : { commit };
}

/** The one that is most to be trusted comes first. */
export async function namesOfRepository(store: Store): Promise<string[]> {
  const { top, inGit, beside } = store.location;
  if (!top || beside) throw new CographError('INVALID_CONFIG', NO_TEAM_BESIDE);
  const recall = (setting: string): string | undefined => store.read(({ db }) => readSetting(db, setting));
  const remember = (setting: string, value: string): void => {
    if (store.exists() && recall(setting) !== value) store.derive(({ db }) => writeSetting(db, setting, value));
  };
  const name = readConfig(top).repository ?? recall(GIVEN_NAME);
  if (name) {
    remember(GIVEN_NAME, name);
    return [`name ${name}`];
  }
  const { commit, address }: Origins = inGit ? await originsOf(top, recall(KNOWN_COMMIT), HOPS) : {};
  if (commit) remember(KNOWN_COMMIT, commit);
  if (commit || address) return [...(commit ? [FIRST_COMMIT + commit] : []), ...(address ? [`remote ${address}`] : [])];
  const problem = `The team store cannot tell which repository ${top} is, since it has no first commit and no remote`;
  throw new CographError('INVALID_CONFIG', `${problem}. Commit, or name it under "repository" in ${CONFIG_FILE}.`);
}
