import { CographError, type Project } from '@cograph/core';
import { checkMachine, checkServers, checkStores } from '../../doctor/checks.js';
import { type Finding, problem } from '../../doctor/finding.js';
import { checkRegistrations } from '../../doctor/registrations.js';
import { type ProjectFlags, printAnswer, withProject } from '../../project-command.js';
import { colors } from '../../terminal.js';
import { findingOfLink } from './links.js';

const LABEL_WIDTH = 14;
const MARKS = { ok: colors.green('✓'), warning: colors.yellow('!'), problem: colors.red('✗') };

export function describeFindings(findings: Finding[]): string[] {
  return findings.flatMap(({ check, level, detail, fix }) => [
    `${MARKS[level]} ${colors.bold(check.padEnd(LABEL_WIDTH))}  ${detail}`,
    ...(fix ? [`${' '.repeat(LABEL_WIDTH + 4)}${fix}`] : []),
  ]);
}

async function checkLinks(project: Project): Promise<Finding[]> {
  try {
    return (await project.checkLinks()).map((link) => findingOfLink(link, project.root));
  } catch (error) {
    // The project's own index is at fault, and the other checks should still be seen.
    if (!(error instanceof CographError)) throw error;
    return [{ check: 'Link', ...problem(error.message) }];
  }
}

async function checkProject(flags: ProjectFlags): Promise<Finding[]> {
  try {
    return await withProject(flags, async (project) => [
      ...(await checkStores(project)),
      ...(await checkLinks(project)),
      ...(await checkServers(project.root)),
      ...(await checkRegistrations(project.root)),
    ]);
  } catch (error) {
    if (!(error instanceof CographError)) throw error;
    return [{ check: 'Project', ...problem(error.message) }];
  }
}

export async function doctorCommand(flags: ProjectFlags): Promise<void> {
  const checks = [...(await checkMachine()), ...(await checkProject(flags))];
  const ok = checks.every(({ level }) => level !== 'problem');
  printAnswer(flags, { ok, checks }, () => describeFindings(checks).join('\n'));
  if (!ok) process.exitCode = 1;
}
