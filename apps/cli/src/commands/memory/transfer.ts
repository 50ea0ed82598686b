import { once } from 'node:events';
import { extname, resolve } from 'node:path';
import {
  type Backup,
  CographError,
  type ExportFormat,
  type ImportReport,
  type Memory,
  type MergeStrategy,
  type SyncReport,
} from '@cograph/core';
import { type Command, Option } from 'commander';
import { printAnswer } from '../../project-command.js';
import { printWarning } from '../../terminal.js';
import { throughLinks } from '../../text-file.js';
import { ALL_HELP, type MemoryFlags, memoryCommand, withMemory } from './shared.js';

const FORMAT_OF_EXTENSION: Record<string, ExportFormat> = {
  '.json': 'json',
  '.csv': 'csv',
  '.graphml': 'graphml',
  '.gexf': 'gexf',
  '.dot': 'dot',
  '.md': 'markdown',
  '.mmd': 'mermaid',
};

function importText(report: ImportReport): string {
  const { entitiesAdded, entitiesUpdated, entitiesSkipped, relationsAdded, relationsSkipped } = report;
  return [
    `Entities: ${entitiesAdded} added, ${entitiesUpdated} updated, ${entitiesSkipped} left as they were.`,
    `Relations: ${relationsAdded} added, ${relationsSkipped} already there.`,
    report.savedSearchesAdded > 0 && `Saved searches: ${report.savedSearchesAdded} added.`,
    report.tagAliasesAdded > 0 && `Tag aliases: ${report.tagAliasesAdded} added.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function backupsText({ backups, archived }: { backups: Backup[]; archived: string[] }): string {
  const lines = backups.map(
    ({ id, createdAt, reason, bytes }) => `${id}  ${createdAt}  ${reason}, ${Math.ceil(bytes / 1024)} KB`,
  );
  const advice = lines.length > 0 ? 'Bring one back with `cograph memory restore <id>`.' : 'There are no backups yet.';
  const hidden = `Archived, to bring back with --entity <name>: ${archived.map((name) => JSON.stringify(name)).join(', ')}`;
  return [...lines, advice, ...(archived.length > 0 ? [hidden] : [])].join('\n');
}

function restoredText({ restoredFrom, setAside, merged, waiting }: Awaited<ReturnType<Memory['restore']>>): string {
  const before = merged ? 'Anything saved here meanwhile is kept.' : 'What it replaced is backed up too.';
  return [`Restored ${restoredFrom}.`, setAside ? `The damaged database is now ${setAside}.` : before, waiting]
    .filter(Boolean)
    .join('\n');
}

function syncText({ teamStore, ...report }: SyncReport): string {
  if (!teamStore) return changeFilesText(report);
  const { address, received, sent } = teamStore;
  const files = { ...report, received: report.received - received, sent: report.sent - sent };
  const lines = [`Team store ${address}. Changes taken in: ${received}. Changes sent: ${sent}.`];
  if (files.received + files.sent > 0 || files.leftToAuthors) lines.push(`Change files. ${changeFilesText(files)}`);
  return lines.join('\n');
}

function changeFilesText({ received, sent, files, leftToAuthors }: SyncReport): string {
  const next = files.length > 0 ? ` Commit ${files.join(' and ')}.` : '';
  const left = leftToAuthors
    ? `\nChanges by teammates that this branch no longer holds: ${leftToAuthors}. They stay in your memory, and are left for their authors to share again.`
    : '';
  return `Changes taken in: ${received}. Changes written: ${sent}.${next}${left}`;
}

const DRY_RUN = 'This was a dry run: nothing was changed.';

function addImport(memory: Command): void {
  memoryCommand(memory, 'import <path>', "Take in another memory server's file or folder, or one of our exports", [
    'memory import ~/memory.jsonl',
    'memory import .contextgraph/index.sqlite --dry-run',
  ])
    .addOption(
      new Option('--strategy <strategy>', 'for an entity that exists')
        .choices(['merge', 'skip', 'replace', 'fail'])
        .default('merge'),
    )
    .option('--dry-run', 'only say what would change')
    .action(async (path: string, flags: MemoryFlags & { strategy: MergeStrategy; dryRun?: boolean }) => {
      const { strategy, dryRun } = flags;
      const report = await withMemory(flags, ({ importFile }) => importFile(path, { strategy, dryRun }));
      for (const error of report.errors) printWarning(error);
      if (strategy === 'fail' && report.errors.length > 0)
        throw new Error('Nothing was imported, because of --strategy fail.');
      printAnswer(flags, report, () => (dryRun ? `${importText(report)}\n${DRY_RUN}` : importText(report)));
    });
}

/** Waits for a slow reader, so that a long document does not pile up here. */
async function printPiece(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** The library guards its own database. This guards the other server's file. */
function checkTarget(file: string, memoryFile: string | undefined): void {
  if (memoryFile === undefined || throughLinks(resolve(memoryFile)) !== throughLinks(resolve(file))) return;
  throw new CographError('INVALID_INPUT', `${file} holds the memory itself. Export to another file.`);
}

function addExport(memory: Command): void {
  memoryCommand(memory, 'export [file]', 'Write memory as a document. JSON holds everything', [
    'memory export > memory.json',
    'memory export --format mermaid',
  ])
    .addOption(
      new Option('--format <format>', "default: by the file's extension, else json").choices(
        Object.values(FORMAT_OF_EXTENSION),
      ),
    )
    .action(async (named: string | undefined, flags: MemoryFlags & { format?: ExportFormat }) => {
      // The document must be all that goes to standard output.
      const file = named === '/dev/stdout' ? undefined : named;
      const format = flags.format ?? FORMAT_OF_EXTENSION[extname(file ?? '').toLowerCase()] ?? 'json';
      const { notice, personalLeftOut } = await withMemory(flags, async (store) => {
        if (file !== undefined) {
          checkTarget(file, flags.memoryFilePath);
          return store.exportFile(resolve(file), { format });
        }
        if (format === 'json') return store.exportTo(printPiece);
        const { document, ...report } = await store.exportWithReport(format);
        printAnswer(flags, { format, document, personalLeftOut: report.personalLeftOut }, () => document);
        return report;
      });
      if (notice) printWarning(notice);
      if (file !== undefined) printAnswer(flags, { format, file, personalLeftOut }, () => `Wrote ${file}.`);
    });
}

function addRestore(memory: Command): void {
  memoryCommand(memory, 'restore [backup]', 'List the backups, or bring one back by id, by path or as `latest`', [
    'memory restore',
    'memory restore latest',
  ])
    .option('--all', ALL_HELP)
    .option('--entity <name...>', 'bring back archived entities instead')
    .action(async (backup: string | undefined, flags: MemoryFlags & { entity?: string[] }) => {
      await withMemory(flags, async ({ maintenance, health, restore }) => {
        if (flags.entity) {
          const restored = await maintenance.unarchive(flags.entity);
          printAnswer(flags, { restored }, () => `Brought back: ${restored.length}.`);
        } else if (backup === undefined) {
          const { state, backups, waiting } = await health();
          // Reading a database that exists gives this warning anyway.
          if (waiting && state !== 'ok') printWarning(waiting);
          printAnswer(flags, { backups, archived: state === 'ok' ? await maintenance.archived() : [] }, backupsText);
        } else {
          printAnswer(flags, await restore(backup), restoredText);
        }
      });
    });
}

function addSync(memory: Command): void {
  memoryCommand(
    memory,
    'sync',
    'Exchange memory with the team: through change files in .cograph-memory, or the database at COGRAPH_MEMORY_URL',
    ['memory sync'],
  )
    .option('--dry-run', 'only say what would change')
    .option('--change-files', 'beside a team store, use change files too, even if there are none yet')
    .action(async (flags: MemoryFlags & { dryRun?: boolean; changeFiles?: boolean }) => {
      const { dryRun, changeFiles } = flags;
      const report = await withMemory(flags, ({ sync }) => sync({ dryRun, changeFiles }));
      for (const problem of report.problems) printWarning(problem);
      for (const { id, looksLike } of report.heldBack) {
        printWarning(`${id} was held back, since it seems to hold a secret (${looksLike}). Rewrite it to share it.`);
      }
      printAnswer(flags, report, () => (flags.dryRun ? `${syncText(report)}\n${DRY_RUN}` : syncText(report)));
    });
}

export function addTransferCommands(memory: Command): void {
  for (const add of [addSync, addImport, addExport, addRestore]) add(memory);
}
