import { checkEmbedding, type Project } from '@cograph/core';
import { checkSqlite } from '@cograph/core/internal';
import { SERVERS } from '../servers/installation.js';
import { countTools } from '../servers/probe.js';
import { teamStoreUrl, unsentText } from '../team-store.js';
import { showProgress } from '../terminal.js';
import { examine, type Finding, ok, problem, type Verdict, warning } from './finding.js';

/** Long enough for a model to load, or for a small one to download. */
const BACKEND_LIMIT_MS = 60_000;

export function checkBackend(): Promise<Finding> {
  return examine('Embeddings', async () => {
    const signal = AbortSignal.timeout(BACKEND_LIMIT_MS);
    const settings = await checkEmbedding({ signal, onProgress: showProgress }).catch((error: unknown) => {
      throw signal.aborted
        ? new Error('The backend did not answer in time. EMBEDDING_BACKEND=local needs none.')
        : error;
    });
    return ok(settings.summary);
  });
}

async function judgeIndex(project: Project): Promise<Verdict> {
  const { files, symbols, indexPath } = await project.index();
  if (files > 0) return ok(`${files} files and ${symbols} symbols, in ${indexPath}`);
  return warning(`${project.root} has no files to index`, 'Check --root, .gitignore and cograph.json.');
}

async function judgeMemory({ memory }: Project): Promise<Verdict> {
  const health = await memory.health();
  if (health.waiting) return warning('a backup is waiting', health.waiting);
  if (health.state === 'absent') return ok(`nothing saved yet; it will be in ${health.path}`);
  if (health.state === 'ok') return ok(`intact, in ${health.path}; backups: ${health.backups.length}`);
  return problem(health.problem ?? `${health.path} is ${health.state}`);
}

async function judgeTeamStore({ memory }: Project): Promise<Verdict> {
  const team = await memory.teamStore();
  if (!team?.address) return problem(team?.problem ?? 'there is none');
  const detail = `${team.address}, ${unsentText(team)}`;
  if (team.problem) return team.state === 'offline' ? warning(detail, team.problem) : problem(detail, team.problem);
  if (team.unsent) return warning(detail, 'Run `cograph memory sync`. A running server does that by itself.');
  const held = team.heldBack.map(({ id }) => id);
  return held.length > 0 ? warning(detail, `To share them, rewrite ${held.slice(0, 5).join(', ')}.`) : ok(detail);
}

/** What does not depend on a project. An unsupported Node never gets this far. */
export function checkMachine(): Promise<Finding[]> {
  const { bun, node } = process.versions;
  return Promise.all([
    examine(bun ? 'Bun' : 'Node', () => ok(`${bun ?? node}, at ${process.execPath}`)),
    examine('SQLite', () => ok(`${checkSqlite()}, with full-text search`)),
    checkBackend(),
  ]);
}

export async function checkStores(project: Project): Promise<Finding[]> {
  return [
    await examine('Index', () => judgeIndex(project)),
    await examine('Memory', () => judgeMemory(project)),
    ...(teamStoreUrl() ? [await examine('Team store', () => judgeTeamStore(project))] : []),
  ];
}

export function checkServers(root: string): Promise<Finding[]> {
  return Promise.all(
    SERVERS.map((server) =>
      examine(
        server.name,
        async () => ok(`answers, with ${await countTools(server, root)} tools`),
        'Install cograph again.',
      ),
    ),
  );
}
