import { LEAN } from '@cograph/tools/text';
import {
  argumentsToRun,
  FOLLOW_WORKTREE,
  isServerScript,
  runtimePath,
  type ServerKind,
  serverScript,
} from '../servers/installation.js';
import { BACKEND_SETTINGS, backendEnvironment, portOf, urlAt } from '../servers/settings.js';
import { MEMORY_URL, teamStoreUrl } from '../team-store.js';
import { type Document, isDocument, without } from './document.js';
import type { Editor } from './editors.js';

const LEAN_FLAGS = ['--toolsets', LEAN];
const API_KEY = 'OPENAI_API_KEY';
const TOKEN = 'COGRAPH_TOKEN';

/** The keys that say how to reach a server. Any other key of an entry is the user's, and stays. */
const STDIO_KEYS = ['command', 'args', 'env', 'env_vars', 'envFile', 'cwd'];
const HTTP_KEYS = ['url', 'serverUrl', 'httpUrl', 'transport', 'headers', 'bearer_token_env_var'];

/** What an entry that cograph wrote starts or connects to. */
export type Target =
  | { transport: 'stdio'; command: string; script: string; root?: string; otherArgs: string[] }
  | { transport: 'http'; port: number };

const listOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);
const proxyVariables = (): string[] => Object.keys(process.env).filter((name) => /^(https?|no)_proxy$/i.test(name));
const documentOf = (value: unknown): Document => (isDocument(value) ? value : {});

/** Undefined for another program's entry that merely has one of our names. */
export function targetOf(entry: unknown): Target | undefined {
  const { command, args, url, serverUrl } = documentOf(entry);
  const port = /^http:\/\/(?:127\.0\.0\.1|localhost):(\d{1,5})\/mcp$/.exec(String(url ?? serverUrl))?.[1];
  if (port) return { transport: 'http', port: Number(port) };
  const [script, ...otherArgs] = listOf(args).slice(listOf(args).findIndex(isServerScript));
  if (!isServerScript(script)) return undefined;
  const root = otherArgs.includes('--root') ? otherArgs.splice(otherArgs.indexOf('--root'), 2)[1] : undefined;
  return { transport: 'stdio', command: String(command), script, root, otherArgs };
}

export function servesLean(target: Target): boolean {
  const flags = target.transport === 'stdio' ? target.otherArgs.join(' ') : '';
  return /--toolsets[ =](\S+)/.exec(flags)?.[1]?.split(',').includes(LEAN) ?? false;
}

export function stdioEntry(editor: Editor, server: ServerKind, root: string, previous: unknown): Document {
  const target = targetOf(previous);
  const isOurs = target?.transport === 'stdio';
  const kept = without(documentOf(previous), ['type', ...HTTP_KEYS, ...(isOurs ? [] : STDIO_KEYS)]);
  const backend = backendEnvironment();
  const needsKey = backend.EMBEDDING_BACKEND === 'openai' && server.embeds;
  // An entry that exists keeps its tools, since instructions and permissions name them.
  const flags = target ? (isOurs ? target.otherArgs : []) : LEAN_FLAGS;
  const follow = editor.startsInCheckout && !flags.includes(FOLLOW_WORKTREE) ? [FOLLOW_WORKTREE] : [];
  // Codex hands a server only the variables that its entry names.
  const usesNetwork = backend.EMBEDDING_BACKEND !== 'local' && server.embeds;
  const secrets = [...(needsKey ? [API_KEY] : []), ...(teamStoreUrl() ? [MEMORY_URL] : [])];
  const { variable } = editor;
  const passedOn = [...secrets, ...(usesNetwork ? proxyVariables() : [])];
  return {
    ...kept,
    ...editor.stdio,
    command: runtimePath(),
    args: [...argumentsToRun(serverScript(server)), '--root', root, ...follow, ...flags],
    env: {
      ...(variable && Object.fromEntries(secrets.map((name) => [name, variable(name)]))),
      ...without(documentOf(kept.env), BACKEND_SETTINGS),
      ...backend,
    },
    ...(editor.id === 'codex' &&
      passedOn.length > 0 && { env_vars: [...new Set([...listOf(kept.env_vars), ...passedOn])] }),
  };
}

export function httpEntry(
  editor: Editor,
  server: ServerKind,
  spell: (url: string) => Document,
  previous: unknown,
): Document {
  const isOurs = targetOf(previous)?.transport === 'http';
  const kept = without(documentOf(previous), ['type', ...STDIO_KEYS, ...(isOurs ? [] : HTTP_KEYS)]);
  const entry = { ...kept, ...spell(urlAt(portOf(server))) };
  if (!process.env[TOKEN]) return entry;
  if (editor.id === 'codex') return { ...entry, bearer_token_env_var: TOKEN };
  if (!editor.variable) return entry;
  return { ...entry, headers: { Authorization: `Bearer ${editor.variable(TOKEN)}`, ...documentOf(kept.headers) } };
}

/** Secrets are never written, so the user has to know where each must come from. */
export function secretNote(editor: Editor, transport: 'stdio' | 'http'): string | undefined {
  const needed =
    transport === 'http'
      ? [process.env[TOKEN] && TOKEN]
      : [backendEnvironment().EMBEDDING_BACKEND === 'openai' && API_KEY, teamStoreUrl() && MEMORY_URL];
  const notes = needed.flatMap((secret) => (secret ? noteOn(secret, editor, transport) : []));
  return notes.join(' ') || undefined;
}

function noteOn(secret: string, editor: Editor, transport: 'stdio' | 'http'): string {
  if (editor.variable || editor.id === 'codex')
    return `${secret} is not written: the editor's environment must have it.`;
  const where = transport === 'http' ? 'as an Authorization header' : 'under "env"';
  return `${secret} is not written, and this editor cannot refer to it: add it to the entries ${where}.`;
}
