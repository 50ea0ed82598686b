import type { IndexSummary, MemoryCounts, Project, SearchStatus, TeamStoreStatus } from '@cograph/core';
import { type ProjectFlags, printAnswer, withProject } from '../../project-command.js';
import { serverStatus } from '../../servers/background.js';
import { servedRoot } from '../../servers/records.js';
import { unsentText } from '../../team-store.js';
import { colors } from '../../terminal.js';
import { describeLink } from './links.js';
import { describeServer } from './servers.js';

type MemoryStatus = { path: string; problem?: string } & Partial<MemoryCounts & { needingAttention: number }>;

const number = (count = 0): string => count.toLocaleString('en-US');

async function memoryStatus({ memory }: Project): Promise<MemoryStatus> {
  const { path, problem } = await memory.health();
  if (problem) return { path, problem };
  return { path, ...(await memory.counts()), needingAttention: (await memory.audit()).memories.length };
}

function indexRows({ files, symbols, edges, chunks, tables, languages, skipped, indexPath }: IndexSummary): string[][] {
  const counts = Object.entries({ files, symbols, edges, chunks, tables }).map(
    ([name, count]) => `${name} ${number(count)}`,
  );
  const byLanguage = Object.entries(languages).map(([name, count]) => `${name} ${number(count)}`);
  return [
    ['Index', counts.join(', ')],
    ['', colors.dim(indexPath)],
    ['Languages', byLanguage.join(', ') || 'none'],
    ...(skipped.length > 0 ? [['Skipped', `${number(skipped.length)}, which \`cograph index --json\` lists`]] : []),
  ];
}

function memoryRows({ path, problem, needingAttention, ...counts }: MemoryStatus): string[][] {
  const listed = Object.entries(counts).map(([name, count]) => `${name} ${number(count)}`);
  return [
    ['Memory', problem ? colors.red(problem) : listed.join(', ')],
    ...(needingAttention ? [['', `${number(needingAttention)} to review, which \`cograph memory audit\` lists`]] : []),
    ['', colors.dim(path)],
  ];
}

function teamRows(team: TeamStoreStatus): string[][] {
  const { address, problem, repository } = team;
  return [
    ...(address ? [['Team store', `${address}, ${unsentText(team)}`]] : []),
    ...(problem ? [[address ? '' : 'Team store', colors.red(problem)]] : []),
    ...(repository.length > 0 ? [['', colors.dim(`as ${repository.join(', ')}`)]] : []),
  ];
}

function searchRows({ embedding, expansions }: SearchStatus): string[][] {
  const { summary, problem, embedded, chunks } = embedding;
  return [
    ['Embeddings', summary],
    ...(problem ? [['', colors.red(problem)]] : []),
    ['Search', `embedded ${number(embedded)} of ${number(chunks)} chunks, expansions ${number(expansions)}`],
  ];
}

export function statusCommand(flags: ProjectFlags): Promise<void> {
  return withProject({ root: servedRoot(flags.root) }, async (project) => {
    const index = await project.index();
    const memory = await memoryStatus(project);
    const links = await project.links();
    const teamStore = memory.problem ? undefined : await project.memory.teamStore();
    const servers = await serverStatus(project.root);
    const { embedding, expansions } = await project.searchStatus();
    const rows = [
      ['Project', project.root],
      ...indexRows(index),
      ...links.map((link, at) => [
        at === 0 ? 'Links' : '',
        link.problem ? colors.red(describeLink(link)) : describeLink(link),
      ]),
      ...memoryRows(memory),
      ...(teamStore ? teamRows(teamStore) : []),
      ...searchRows({ embedding, expansions }),
      ...servers.map((server) => [server.name, describeServer(server)]),
    ];
    const text = rows.map(([label = '', value]) => `${colors.bold(label.padEnd(13))} ${value}`).join('\n');
    printAnswer(flags, { ...index, links, memory, teamStore, embedding, expansions, servers }, () => text);
  });
}
