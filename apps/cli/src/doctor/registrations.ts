// A project's config files come with the project, so their entries are read here and never run.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { findCheckout, followWorktree } from '@cograph/core/internal';
import { inMainCheckout } from '../editors/claude-code.js';
import { readSection } from '../editors/config-file.js';
import { type Document, isDocument } from '../editors/document.js';
import { allPlaces, EDITORS, type Editor, type Place } from '../editors/editors.js';
import { targetOf } from '../editors/entries.js';
import { hookSection, installedHooks, mentionsHooks, strayHookSections } from '../editors/hook-settings.js';
import { askHealth } from '../servers/health.js';
import { FOLLOW_WORKTREE, runtimePath, SERVERS, type ServerKind, serverScript } from '../servers/installation.js';
import { backendEnvironment } from '../servers/settings.js';
import { examine, type Finding, ok, problem, type Verdict, warning } from './finding.js';

const REGISTER_HOOKS = 'Run `cograph register --hooks`.';

const firstMissing = (paths: (string | undefined)[]): string | undefined =>
  paths.find((path) => path !== undefined && isAbsolute(path) && !existsSync(path));

/** One place in an editor's config, as seen from the project that the user is in. */
interface Registration {
  editor: Editor;
  place: Place;
  root: string;
}

/** Whether one entry is used in every worktree, so that it must follow the agent. */
const isSharedByWorktrees = ({ place, root }: Registration): boolean =>
  place.scope === 'private' && findCheckout(root) !== undefined;

async function judgeHttp(server: ServerKind, port: number, registration: Registration): Promise<Verdict | undefined> {
  const { editor, root } = registration;
  const health = await askHealth(port);
  if (typeof health !== 'object' || health.server !== server.name) {
    return problem(
      `${server.name} does not answer on port ${port}`,
      `Run \`cograph start\` with ${server.portVariable}=${port}.`,
    );
  }
  const { projectRoot, followsWorktree } = health;
  const restart = 'Run `cograph stop --all`, then `cograph start` here.';
  const follows = followsWorktree && editor.listsRoots;
  const served = follows && projectRoot && existsSync(projectRoot) ? followWorktree(projectRoot, [root]) : projectRoot;
  if (served !== root) return warning(`port ${port} serves ${projectRoot}`, restart);
  if (!follows && isSharedByWorktrees(registration))
    return warning(`port ${port} answers for ${projectRoot} in every worktree`, restart);
  return undefined;
}

/** Undefined for an entry with nothing wrong. */
async function judgeEntry(
  server: ServerKind,
  entry: unknown,
  registration: Registration,
  fix: string,
): Promise<Verdict | undefined> {
  const { root } = registration;
  if (!isDocument(entry)) return problem(`there is no entry for ${server.name}`, fix);
  const target = targetOf(entry);
  if (!target) return warning(`the entry ${server.name} was not written by cograph`, fix);
  if (target.transport === 'http') return judgeHttp(server, target.port, registration);
  const follows = target.otherArgs.includes(FOLLOW_WORKTREE);
  const served =
    follows && target.root && findCheckout(target.root) ? followWorktree(target.root, [root]) : target.root;
  const missing = firstMissing([target.command, target.script, served]);
  if (missing) return problem(`${server.name} names ${missing}, which does not exist`, fix);
  if (served !== undefined && !follows && isSharedByWorktrees(registration)) {
    const isWrongHere = served !== root;
    return (isWrongHere ? problem : warning)(`${server.name} answers for ${served} in every worktree`, fix);
  }
  if (served !== undefined && served !== root) return warning(`${server.name} serves ${served}`, fix);
  if (target.script !== serverScript(server))
    return warning(`${server.name} starts another installation, ${target.script}`, fix);
  if (target.command !== runtimePath())
    return warning(`${server.name} runs with another runtime, ${target.command}`, fix);
  const [written, chosen] = [entry.env, backendEnvironment()].map((env) => isDocument(env) && env.EMBEDDING_BACKEND);
  if (written && written !== chosen)
    return warning(`${server.name} embeds with ${written}, and this shell with ${chosen}`, fix);
  return undefined;
}

function registerAgain(editor: Editor, entries: Document): string {
  const isHttp = SERVERS.some(({ name }) => targetOf(entries[name])?.transport === 'http');
  return `Run \`cograph register --client ${editor.id}${isHttp ? ' --http' : ''}\`.`;
}

async function judgePlace(editor: Editor, place: Place, entries: Document, root: string): Promise<Verdict> {
  const fix = registerAgain(editor, entries);
  const verdicts = await Promise.all(
    SERVERS.map((server) => judgeEntry(server, entries[server.name], { editor, place, root }, fix)),
  );
  const worst = verdicts.find((verdict) => verdict?.level === 'problem') ?? verdicts.find(Boolean);
  return worst ? { ...worst, detail: `${place.path}: ${worst.detail}` } : ok(`registered in ${place.path}`);
}

/** Entries that the editor never reads. They are only clutter where it has others. */
function checkUnreadPlaces(editor: Editor, root: string, hasOthers: boolean): Finding[] {
  return (editor.unreadPlaces?.(root) ?? []).flatMap((place) => {
    const entries = readSection(place);
    if (!SERVERS.some(({ name }) => targetOf(entries[name]))) return [];
    const detail = `${place.path}: the entries stand under ${place.root}, where ${editor.name} does not look`;
    return [{ check: editor.name, ...(hasOthers ? warning : problem)(detail, registerAgain(editor, entries)) }];
  });
}

async function checkPlace(editor: Editor, place: Place, root: string): Promise<Finding[]> {
  let entries: Document;
  let unread: Finding[];
  try {
    entries = readSection(place);
    unread = checkUnreadPlaces(
      editor,
      root,
      SERVERS.some(({ name }) => entries[name]),
    );
  } catch (error) {
    const detail = `${place.path} cannot be read: ${error instanceof Error ? error.message : error}`;
    return [{ check: editor.name, ...problem(detail, 'Correct that file.') }];
  }
  return SERVERS.some(({ name }) => entries[name])
    ? [await examine(editor.name, () => judgePlace(editor, place, entries, root)), ...unread]
    : unread;
}

async function checkEditor(editor: Editor, root: string): Promise<Finding[]> {
  const findings = (await Promise.all(allPlaces(editor, root).map((place) => checkPlace(editor, place, root)))).flat();
  if (findings.length > 0 || !editor.isInstalled()) return findings;
  return [
    {
      check: editor.name,
      ...warning('installed, and not registered', `Run \`cograph register --client ${editor.id}\`.`),
    },
  ];
}

function judgeHooks(root: string): Verdict {
  const named = installedHooks(root).flatMap(({ command, args }) => [command, ...args]);
  // The project may be in this worktree alone, and hooks follow the agent there.
  const missing = firstMissing(named.filter((path) => path !== inMainCheckout(root)));
  if (missing) return problem(`they name ${missing}, which does not exist`, REGISTER_HOOKS);
  return ok(`in ${hookSection(root).path}`);
}

export async function checkRegistrations(root: string): Promise<Finding[]> {
  const findings = (await Promise.all(EDITORS.map((editor) => checkEditor(editor, root)))).flat();
  if (findings.length === 0)
    findings.push({ check: 'Editors', ...warning('none is registered', 'Run `cograph setup`.') });
  const hooks = hookSection(root);
  if (mentionsHooks(hooks)) findings.push(await examine('Hooks', () => judgeHooks(root), `Correct ${hooks.path}.`));
  for (const { path } of strayHookSections(root)) {
    const detail = `those in ${path} apply only when Claude Code is started in that very folder`;
    findings.push({ check: 'Hooks', ...warning(detail, REGISTER_HOOKS) });
  }
  return findings;
}
