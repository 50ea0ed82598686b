import { type ProjectFlags, printAnswer } from '../../project-command.js';
import {
  type ServerStatus,
  type StartSettings,
  serverStatus,
  startServers,
  stopServers,
} from '../../servers/background.js';
import { allRecords, lastProject, rememberProject, servedRoot } from '../../servers/records.js';
import { colors } from '../../terminal.js';

const HEADLINES = { started: 'Serving', restarted: 'Restarted, serving', unchanged: 'Already serving' };

export function describeServer({ state, url, pid }: ServerStatus): string {
  if (state === 'stopped') return colors.dim('not running over HTTP');
  return `${state === 'running' ? colors.green(state) : colors.yellow(state)} at ${url} (process ${pid})`;
}

export async function startCommand(flags: ProjectFlags & StartSettings & { silent?: boolean }): Promise<void> {
  const root = servedRoot(flags.root);
  const outcome = await startServers(root, flags);
  if (!lastProject()) rememberProject(root);
  if (flags.silent) return;
  const servers = await serverStatus(root);
  const lines = servers.map((server) => `  ${server.name.padEnd(13)} ${describeServer(server)}`);
  printAnswer(flags, { root, outcome, servers }, () => [`${HEADLINES[outcome]} ${root}`, ...lines].join('\n'));
}

async function projectsBeingServed(): Promise<string[]> {
  const roots = allRecords().map(({ root }) => root);
  const states = await Promise.all(roots.map(serverStatus));
  return roots.filter((_root, at) => states[at]?.some(({ state }) => state !== 'stopped'));
}

export async function stopCommand(flags: ProjectFlags & { all?: boolean }): Promise<void> {
  const recorded = allRecords().map(({ root }) => root);
  // A project whose folder has gone can still be named.
  const roots = flags.all ? recorded : [recorded.find((root) => root === flags.root) ?? servedRoot(flags.root)];
  const stopped: { root: string; servers: string[] }[] = [];
  for (const root of roots) {
    const servers = await stopServers(root);
    if (servers.length > 0) stopped.push({ root, servers });
  }
  const others = stopped.length > 0 ? [] : await projectsBeingServed();
  const lines = [
    ...stopped.map(({ root, servers }) => `Stopped ${servers.join(' and ')} for ${root}.`),
    ...(stopped.length === 0 ? [`No server was running${flags.all ? '' : ` for ${roots[0]}`}.`] : []),
    ...others.map((root) => `Servers are running for ${root}. \`cograph stop --all\` stops them.`),
  ];
  printAnswer(flags, { stopped }, () => lines.join('\n'));
}
