// A project's config files come with the project, so their entries are read here and never run.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { readSection } from '../editors/config-file.js';
import { type Document, isDocument } from '../editors/document.js';
import { allPlaces, EDITORS, type Editor, type Place } from '../editors/editors.js';
import { targetOf } from '../editors/entries.js';
import { hookSection, installedHooks } from '../editors/hook-settings.js';
import { askHealth } from '../servers/health.js';
import { runtimePath, SERVERS, type ServerKind, serverScript } from '../servers/installation.js';
import { backendEnvironment } from '../servers/settings.js';
import { examine, type Finding, ok, problem, type Verdict, warning } from './finding.js';

const firstMissing = (paths: (string | undefined)[]): string | undefined =>
  paths.find((path) => path !== undefined && isAbsolute(path) && !existsSync(path));

async function judgeHttp(server: ServerKind, port: number, root: string): Promise<Verdict | undefined> {
  const health = await askHealth(port);
  if (typeof health !== 'object' || health.server !== server.name) {
    return problem(
      `${server.name} does not answer on port ${port}`,
      `Run \`cograph start\` with ${server.portVariable}=${port}.`,
    );
  }
  if (health.projectRoot === root) return undefined;
  return warning(`port ${port} serves ${health.projectRoot}`, 'Run `cograph stop --all`, then `cograph start` here.');
}

/** Undefined for an entry with nothing wrong. */
async function judgeEntry(server: ServerKind, entry: unknown, root: string, fix: string): Promise<Verdict | undefined> {
  if (!isDocument(entry)) return problem(`there is no entry for ${server.name}`, fix);
  const target = targetOf(entry);
  if (!target) return warning(`the entry ${server.name} was not written by cograph`, fix);
  if (target.transport === 'http') return judgeHttp(server, target.port, root);
  const missing = firstMissing([target.command, target.script, target.root]);
  if (missing) return problem(`${server.name} names ${missing}, which does not exist`, fix);
  if (target.root !== undefined && target.root !== root) return warning(`${server.name} serves ${target.root}`, fix);
  if (target.script !== serverScript(server))
    return warning(`${server.name} starts another installation, ${target.script}`, fix);
  if (target.command !== runtimePath())
    return warning(`${server.name} runs with another runtime, ${target.command}`, fix);
  const [written, chosen] = [entry.env, backendEnvironment()].map((env) => isDocument(env) && env.EMBEDDING_BACKEND);
  if (written && written !== chosen)
    return warning(`${server.name} embeds with ${written}, and this shell with ${chosen}`, fix);
  return undefined;
}

async function judgePlace(editor: Editor, place: Place, entries: Document, root: string): Promise<Verdict> {
  const isHttp = SERVERS.some(({ name }) => targetOf(entries[name])?.transport === 'http');
  const fix = `Run \`cograph register --client ${editor.id}${isHttp ? ' --http' : ''}\`.`;
  const verdicts = await Promise.all(SERVERS.map((server) => judgeEntry(server, entries[server.name], root, fix)));
  const worst = verdicts.find((verdict) => verdict?.level === 'problem') ?? verdicts.find(Boolean);
  return worst ? { ...worst, detail: `${place.path}: ${worst.detail}` } : ok(`registered in ${place.path}`);
}

async function checkPlace(editor: Editor, place: Place, root: string): Promise<Finding[]> {
  let entries: Document;
  try {
    entries = readSection(place);
  } catch (error) {
    const detail = `${place.path} cannot be read: ${error instanceof Error ? error.message : error}`;
    return [{ check: editor.name, ...problem(detail, 'Correct that file.') }];
  }
  return SERVERS.some(({ name }) => entries[name])
    ? [await examine(editor.name, () => judgePlace(editor, place, entries, root))]
    : [];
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
  const missing = firstMissing(installedHooks(root).flatMap(({ command, args }) => [command, ...args]));
  if (missing) return problem(`they name ${missing}, which does not exist`, 'Run `cograph register --hooks`.');
  return ok(`in ${hookSection(root).path}`);
}

export async function checkRegistrations(root: string): Promise<Finding[]> {
  const findings = (await Promise.all(EDITORS.map((editor) => checkEditor(editor, root)))).flat();
  if (findings.length === 0)
    findings.push({ check: 'Editors', ...warning('none is registered', 'Run `cograph setup`.') });
  const { path } = hookSection(root);
  const hasHooks = existsSync(path) && readFileSync(path, 'utf8').includes('"hook"');
  if (hasHooks) findings.push(await examine('Hooks', () => judgeHooks(root), `Correct ${path}.`));
  return findings;
}
