import { basename } from 'node:path';
import type { Link, LinkReport, LinkTraffic } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { type Finding, ok, problem, warning } from '../../doctor/finding.js';
import { type ProjectFlags, printAnswer, withProject } from '../../project-command.js';

function trafficWords({ packages, requests, jobs }: LinkTraffic): string[] {
  return [
    packages.length > 0 &&
      `imports ${packages.slice(0, 3).join(', ')}${packages.length > 3 ? ` and ${packages.length - 3} more` : ''}`,
    requests > 0 && `makes ${plural(requests, 'request')}`,
    jobs > 0 && `sends ${plural(jobs, 'job')}`,
  ].filter((words) => words !== false);
}

/** What a link carries, as phrases. */
function carriedBy({ repository, uses, usedBy, tables = 0, sharesDatabase }: LinkReport, root: string): string[] {
  const phrase = (user: string, owner: string, traffic?: LinkTraffic): string[] => {
    const words = traffic ? trafficWords(traffic) : [];
    return words.length > 0 ? [`${basename(user)} uses ${basename(owner)}: it ${words.join(' and ')}`] : [];
  };
  return [
    ...phrase(repository, root, usedBy),
    ...phrase(root, repository, uses),
    ...(sharesDatabase ? [`they share a database, with ${plural(tables, 'table')} in both`] : []),
  ];
}

const NOTHING = 'no package, request or job was found between them';

const databaseHint = ({ sharesDatabase, tables = 0 }: LinkReport): string[] =>
  !sharesDatabase && tables > 0
    ? [`Both name ${plural(tables, 'table')} alike. If they use one database, link them again with --shared-database.`]
    : [];

export const describeLink = ({ repository, sharesDatabase, problem: trouble }: Link): string =>
  `${repository}${trouble ? ` ${trouble}` : sharesDatabase ? ' (shares the database)' : ''}`;

export function findingOfLink(report: LinkReport, root: string): Finding {
  const { repository, notices = [] } = report;
  const detail = `${repository}: ${carriedBy(report, root).join('; ') || NOTHING}`;
  const verdict = notices.length > 0 ? warning(detail, `${notices.join('; ')}.`) : ok(detail);
  return { check: 'Link', ...(report.problem ? problem(describeLink(report)) : verdict) };
}

export function linkCommand(path: string, flags: ProjectFlags & { sharedDatabase?: boolean }): Promise<void> {
  return withProject(flags, async (project) => {
    const link = await project.link(path, { sharesDatabase: flags.sharedDatabase });
    const report: LinkReport =
      (await project.checkLinks()).find(({ repository }) => repository === link.repository) ?? link;
    const carried = report.problem ? [describeLink(report)] : carriedBy(report, project.root);
    printAnswer(flags, { root: project.root, ...report }, () =>
      [
        `Linked ${project.root} and ${link.repository}.`,
        ...[...(carried.length > 0 ? carried : [NOTHING]), ...(report.notices ?? [])].map((line) => `  ${line}`),
        ...databaseHint(report),
      ].join('\n'),
    );
  });
}

export function unlinkCommand(path: string, flags: ProjectFlags): Promise<void> {
  return withProject(flags, async (project) => {
    const { repository } = await project.unlink(path);
    printAnswer(flags, { root: project.root, repository }, () => `Unlinked ${project.root} and ${repository}.`);
  });
}
