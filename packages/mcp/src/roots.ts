// Which project a client's call is about.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findRoot } from '@cograph/core';
import { followWorktree } from '@cograph/core/internal';
import type { Host } from './host.js';
import { log } from './log.js';

/** Asks the client for its roots. Undefined for a client that has none to give. */
export type ListRoots = (() => Promise<{ roots: { uri: string }[] }>) | undefined;

export interface RootFinder {
  find(list: ListRoots): Promise<string>;
  /** The client says that its roots have changed. */
  forget(): void;
}

/** What `--root` or `PROJECT_ROOT` names. An editor passes a variable that it does not know as written. */
export function namedRoot(root: string | undefined): string | undefined {
  return [root, process.env.PROJECT_ROOT].find((value) => value && !/\$\{[^}]*\}/.test(value));
}

/** The client's folders, or undefined if it did not list them: some clients announce roots and then refuse. */
async function foldersOf(list: NonNullable<ListRoots>): Promise<string[] | undefined> {
  const listed = await list().catch((error: Error) => log(`The client did not list its roots: ${error.message}`));
  return listed?.roots.flatMap(({ uri }) => unlessUnusable(uri, () => fileURLToPath(uri)) ?? []);
}

function unlessUnusable(root: string, read: () => string): string | undefined {
  try {
    return read();
  } catch (error) {
    log(`The client's root ${root} was passed over: ${error instanceof Error ? error.message : error}`);
    return undefined;
  }
}

/** The first of the client's roots that may be a project, if it has one. */
async function firstUsableRoot(list: NonNullable<ListRoots>): Promise<string | undefined> {
  for (const folder of (await foldersOf(list)) ?? []) {
    const root = unlessUnusable(folder, () => findRoot({ root: folder }));
    if (root) return root;
  }
  return undefined;
}

function settledRoot(host: Host): RootFinder {
  let clientRoot: Promise<string | undefined> | undefined;
  let fallbackRoot: string | undefined;
  return {
    async find(list) {
      if (list && !namedRoot(host.root)) clientRoot ??= firstUsableRoot(list);
      const listed = await clientRoot;
      if (listed) return listed;
      fallbackRoot ??= findRoot({ root: host.root });
      return fallbackRoot;
    },
    forget() {
      clientRoot = undefined;
    },
  };
}

/** Asks at every call: Claude Code enters a worktree in mid-conversation without saying that its roots changed. */
function followingRoot(host: Host, launchFolders: string[]): RootFinder {
  const named = namedRoot(host.root);
  let hasAnswered = false;
  let isDeaf = false;
  let folders: string[] = [];
  return {
    async find(list) {
      if (list && !isDeaf) {
        const listed = await foldersOf(list);
        // A client that has never answered would make every call wait. One that has is asked again next time.
        hasAnswered ||= listed !== undefined;
        isDeaf = !hasAnswered;
        folders = listed ?? folders;
      }
      return followWorktree(named ? resolve(named) : findRoot({ root: host.root }), [...folders, ...launchFolders]);
    },
    forget() {
      isDeaf = false;
    },
  };
}

export function rootFinder(host: Host): RootFinder {
  return host.followWorktree ? followingRoot(host, host.followWorktree.launchFolders) : settledRoot(host);
}
