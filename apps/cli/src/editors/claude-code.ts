// Claude Code keeps one set of local servers and hooks for a whole repository, under its main checkout's top folder,
// and uses them in every worktree and subfolder.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { findCheckout } from '@cograph/core/internal';
import { SERVERS } from '../servers/installation.js';
import { readSection } from './config-file.js';
import { type Document, isDocument } from './document.js';
import type { Place } from './editors.js';

export const claudeCodeFile = (): string => join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');

/** The project as it is in the main checkout. Entries name that, since a worktree is soon removed. */
export function inMainCheckout(root: string): string {
  const checkout = findCheckout(root);
  return checkout ? join(checkout.main, relative(checkout.top, root)) : root;
}

function placeUnder(folder: string, root: string): Place {
  const key = process.platform === 'win32' ? folder.replaceAll('\\', '/') : folder;
  return { path: claudeCodeFile(), keys: ['projects', key, 'mcpServers'], scope: 'private', root };
}

const hasOurNames = (servers: Document): boolean => SERVERS.some(({ name }) => name in servers);
const keyFolder = (root: string): string => findCheckout(root)?.main ?? root;

/** The place that `claude mcp add` uses: it needs no approval, and keeps this machine's paths out of the repository. */
export const serversPlace = (root: string): Place => placeUnder(keyFolder(root), inMainCheckout(root));

/** The worktrees and subfolders under which this project's servers may stand, where Claude Code never looks. */
export function unreadPlaces(root: string): Place[] {
  const projects = readSection({ path: claudeCodeFile(), keys: ['projects'] });
  const [read, project] = [keyFolder(root), inMainCheckout(root)];
  return Object.entries(projects)
    .filter(
      ([, settings]) => isDocument(settings) && isDocument(settings.mcpServers) && hasOurNames(settings.mcpServers),
    )
    .map(([key]) => resolve(key))
    .filter((folder) => folder !== read && inMainCheckout(folder) === project)
    .map((folder) => placeUnder(folder, folder));
}

/** The folder whose `.claude/settings.local.json` applies wherever in the project Claude Code is started. */
export function settingsFolder(root: string): string {
  const checkout = findCheckout(root);
  if (!checkout) return root;
  const isHome = existsSync(homedir()) && checkout.main === realpathSync.native(homedir());
  // In these cases it reads only the settings of the folder that it was started in.
  return checkout.main === checkout.repository || isHome || process.platform === 'win32' ? root : checkout.main;
}
