// Where each editor keeps its MCP servers, and how it spells an entry. Supporting another editor is one more item.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { claudeCodeFile, serversPlace, unreadPlaces } from './claude-code.js';
import type { Section } from './config-file.js';
import type { Document } from './document.js';

export type Transport = 'stdio' | 'http';

export interface Place extends Section {
  /** `project`: a file in the project. `private`: the user's file, under the project's path. `user`: every project. */
  scope: 'project' | 'private' | 'user';
  /** The project's root as the entries here name it, where that is not the root that the user is in. */
  root?: string;
  /** An HTTP entry, where the editor has them. */
  http?: (url: string) => Document;
}

export interface Editor {
  id: string;
  name: string;
  isInstalled(): boolean;
  places(root: string, transport: Transport): Place[];
  /** Where the project's entries may have been written to no effect. Throws if the file cannot be read. */
  unreadPlaces?(root: string): Place[];
  /**
   * It starts servers in the one folder where its agent works, so an entry can follow it into a worktree. A windowed
   * editor may start them anywhere, and may have several checkouts open at once.
   */
  startsInCheckout?: boolean;
  /** It tells an HTTP server which folder it works in. */
  listsRoots?: boolean;
  /** Keys that a stdio entry needs besides `command`, `args` and `env`. */
  stdio?: Document;
  /** How an entry refers to an environment variable, so that no secret is written. */
  variable?: (name: string) => string;
  /** The file in the project that holds the agent's instructions. */
  instructions?: string;
  /** What the user must do before the servers show up. */
  nextStep: string;
}

const home = (...parts: string[]): string => join(homedir(), ...parts);
const inProject = (root: string, file: string, key = 'mcpServers'): Place => ({
  path: join(root, file),
  keys: [key],
  scope: 'project',
});
const forUser = (path: string): Place => ({ path, keys: ['mcpServers'], scope: 'user' });
const typedHttp = (url: string): Document => ({ type: 'http', url });
const serverUrl = (url: string): Document => ({ serverUrl: url });
const envVariable = (name: string): string => `\${env:${name}}`;
const shellVariable = (name: string): string => `\${${name}}`;

function appData(name: string): string {
  if (process.platform === 'win32') return join(process.env.APPDATA || home('AppData', 'Roaming'), name);
  if (process.platform === 'darwin') return home('Library', 'Application Support', name);
  return join(process.env.XDG_CONFIG_HOME || home('.config'), name);
}

function claudeDesktopFolder(): string {
  const packages = join(process.env.LOCALAPPDATA || home('AppData', 'Local'), 'Packages');
  const packaged = join(packages, 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming', 'Claude');
  return process.platform === 'win32' && existsSync(packaged) ? packaged : appData('Claude');
}

const devinFolder = (): string => (process.platform === 'win32' ? appData('devin') : home('.config', 'devin'));
const windsurfFolder = (): string => home('.codeium', 'windsurf');
const hasAntigravity = (): boolean =>
  existsSync(home('.gemini', 'antigravity')) || existsSync(home('.gemini', 'config'));

/** Windsurf became Devin Desktop, whose two agents read a file each. */
function windsurfPlaces(): Place[] {
  const older = { ...forUser(join(windsurfFolder(), 'mcp_config.json')), http: serverUrl };
  const newer = {
    ...forUser(join(devinFolder(), 'mcp_config.json')),
    http: (url: string) => ({ url, transport: 'http' }),
  };
  if (!existsSync(devinFolder())) return [older];
  return existsSync(windsurfFolder()) ? [newer, older] : [newer];
}

function antigravityFile(): string {
  const isOlder = existsSync(home('.gemini', 'antigravity')) && !existsSync(home('.gemini', 'config', '.migrated'));
  return home('.gemini', isOlder ? 'antigravity' : 'config', 'mcp_config.json');
}

export const EDITORS: Editor[] = [
  {
    id: 'claude-code',
    name: 'Claude Code',
    isInstalled: () => existsSync(claudeCodeFile()) || existsSync(process.env.CLAUDE_CONFIG_DIR || home('.claude')),
    places: (root) => [{ ...serversPlace(root), http: typedHttp }],
    unreadPlaces,
    startsInCheckout: true,
    listsRoots: true,
    stdio: { type: 'stdio' },
    variable: shellVariable,
    instructions: 'CLAUDE.md',
    nextStep: 'start it in the project; /mcp lists the servers',
  },
  {
    id: 'claude-desktop',
    name: 'Claude Desktop',
    isInstalled: () => existsSync(claudeDesktopFolder()),
    places: () => [forUser(join(claudeDesktopFolder(), 'claude_desktop_config.json'))],
    nextStep: 'quit it and open it again',
  },
  {
    id: 'cursor',
    name: 'Cursor',
    isInstalled: () => existsSync(home('.cursor')) || existsSync(appData('Cursor')),
    places: (root, transport) => [
      {
        ...(transport === 'http' ? forUser(home('.cursor', 'mcp.json')) : inProject(root, '.cursor/mcp.json')),
        http: (url) => ({ url }),
      },
    ],
    variable: envVariable,
    instructions: 'AGENTS.md',
    nextStep: 'turn the servers on in its MCP settings',
  },
  {
    id: 'vscode',
    name: 'VS Code',
    isInstalled: () => [appData('Code'), appData('Code - Insiders'), home('.vscode')].some(existsSync),
    places: (root) => [{ ...inProject(root, '.vscode/mcp.json', 'servers'), http: typedHttp }],
    listsRoots: true,
    stdio: { type: 'stdio' },
    variable: envVariable,
    instructions: 'AGENTS.md',
    nextStep: 'trust the servers when it asks',
  },
  {
    id: 'windsurf',
    name: 'Windsurf',
    isInstalled: () => existsSync(windsurfFolder()) || existsSync(devinFolder()),
    places: windsurfPlaces,
    variable: envVariable,
    instructions: 'AGENTS.md',
    nextStep: 'refresh its list of MCP servers',
  },
  {
    id: 'antigravity',
    name: 'Antigravity',
    isInstalled: hasAntigravity,
    places: () => [{ ...forUser(antigravityFile()), http: serverUrl }],
    instructions: '.agents/rules/cograph.md',
    nextStep: 'refresh its list of MCP servers',
  },
  {
    id: 'codex',
    name: 'Codex',
    isInstalled: () => existsSync(process.env.CODEX_HOME || home('.codex')),
    places: (root) => [{ ...inProject(root, '.codex/config.toml', 'mcp_servers'), http: (url) => ({ url }) }],
    startsInCheckout: true,
    instructions: 'AGENTS.md',
    nextStep: 'start it in the project, and trust the folder',
  },
  {
    id: 'gemini',
    name: 'Gemini CLI',
    isInstalled: () =>
      existsSync(home('.gemini', 'settings.json')) || (existsSync(home('.gemini')) && !hasAntigravity()),
    places: (root) => [{ ...inProject(root, '.gemini/settings.json'), http: typedHttp }],
    startsInCheckout: true,
    listsRoots: true,
    variable: shellVariable,
    instructions: 'GEMINI.md',
    nextStep: 'start it in the project, and trust the folder',
  },
];

/** Every place where an editor may hold our entries for a project. */
export function allPlaces(editor: Editor, root: string): Place[] {
  const places = [...editor.places(root, 'stdio'), ...editor.places(root, 'http')];
  return places.filter((place, at) => places.findIndex(({ path }) => path === place.path) === at);
}
