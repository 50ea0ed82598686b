import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { type Memory, openProject, type Project } from '@cograph/core';
import { type Inventory, selectTools } from '@cograph/tools';
import { LEAN } from '@cograph/tools/text';
import type { ServerConfig } from './definition.js';
import type { ServerFlags } from './flags.js';
import { log, logFault } from './log.js';

/** What all the clients of one server process share. */
export interface Host {
  config: ServerConfig;
  inventory: Inventory;
  /** The value of `--root`. */
  root?: string;
  /** Set by `--follow-worktree`. `launchFolders` say where a client that lists no roots is working. */
  followWorktree?: { launchFolders: string[] };
  projectAt(root: string): Promise<Project>;
  /** The store that the server was pointed at, if it was. */
  ownMemory?: () => Promise<Memory>;
  /** Emits `write` after each successful call that may have changed memory. */
  events: EventEmitter;
  close(): Promise<void>;
}

type Opened<T> = Map<string, Promise<T>>;

/** Opens each thing once. A failure is not kept, so that the next call sees a repair. */
function openOnce<T>(opened: Opened<T>, key: string, open: () => Promise<T>): Promise<T> {
  const known = opened.get(key);
  if (known) return known;
  const opening = open();
  opened.set(key, opening);
  opening.catch(() => opened.delete(key));
  return opening;
}

/** A stdio server starts where its client does. An HTTP server's own folder says nothing of its clients. */
function launchFolders({ http }: ServerFlags): string[] {
  const { CLAUDE_PROJECT_DIR } = process.env;
  return http ? [] : [process.cwd(), ...(CLAUDE_PROJECT_DIR ? [CLAUDE_PROJECT_DIR] : [])];
}

/** Worktrees come and go while a server runs, and each open project holds a watcher and a graph. */
function closeRemoved(projects: Opened<Project>): void {
  for (const [root, opened] of projects) {
    if (existsSync(root)) continue;
    projects.delete(root);
    opened.then((project) => project.close()).catch(logFault);
  }
}

export function createHost(config: ServerConfig, flags: ServerFlags): Host {
  const projects: Opened<Project> = new Map();
  const stores: Opened<Memory> = new Map();
  const { openMemory, memoryFilePath } = config;
  const teamStore = { url: config.teamStoreUrl, background: true, readOnly: flags.readOnly };
  const projectOptions = { watch: true, onWarning: log, memoryFilePath, teamStore };
  const toolsets = flags.toolsets ?? config.defaultToolsets;
  return {
    config: toolsets?.includes(LEAN) ? { ...config, instructions: config.leanInstructions } : config,
    inventory: selectTools(config.tools, { toolsets, readOnly: flags.readOnly }),
    root: flags.root,
    followWorktree: flags.followWorktree ? { launchFolders: launchFolders(flags) } : undefined,
    projectAt(root) {
      if (!projects.has(root)) closeRemoved(projects);
      return openOnce(projects, root, () => openProject({ root, ...projectOptions }));
    },
    ownMemory: openMemory && (() => openOnce(stores, 'own', async () => openMemory({ onWarning: log }))),
    events: new EventEmitter().setMaxListeners(0),
    async close() {
      await Promise.all([...projects.values(), ...stores.values()].map(async (opened) => (await opened).close()));
    },
  };
}
