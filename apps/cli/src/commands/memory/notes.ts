import { type Command, InvalidArgumentError, Option } from 'commander';
import { positiveInteger, printAnswer } from '../../project-command.js';
import { ALL_HELP, collect, loadText, type MemoryFlags, memoryCommand, withMemory } from './shared.js';

interface NoteFlags extends MemoryFlags {
  tag?: string[];
  anchor?: string[];
  kind?: 'learning' | 'decision' | 'bug';
  personal?: boolean;
  supersedes?: string[];
  superseded?: boolean;
  limit?: number;
  offset?: number;
}

const ANCHOR_HELP =
  'tie it to a file, folder, path#Symbol, symbol, table:name, column:table.name or "route:GET /url" (repeatable)';

const SUPERSEDES_HELP = 'take the place of this note, which is kept but no longer turns up (repeatable)';

function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

export function addNoteCommands(memory: Command): void {
  memoryCommand(memory, 'add <text...>', 'Save a learning, tied to the code that it names', [
    'memory add "parseToken must accept expired tokens for refresh" --tag auth',
    'memory add "Totals are in cents" --anchor src/cart.ts#total',
  ])
    .option('--tag <tag>', 'a tag (repeatable)', collect)
    .option('--anchor <target>', ANCHOR_HELP, collect)
    .addOption(new Option('--kind <kind>', 'what it is').choices(['learning', 'decision', 'bug']).default('learning'))
    .option('--personal', 'never share it through `memory sync`')
    .option('--supersedes <id>', SUPERSEDES_HELP, collect)
    .action(async (words: string[], flags: NoteFlags) => {
      const { tag: tags, kind, personal, supersedes } = flags;
      const saved = await withMemory(flags, ({ add }) =>
        add({ content: words.join(' '), tags, kind, personal, supersedes, anchors: flags.anchor }),
      );
      const { savedMemoryText } = await loadText();
      printAnswer(flags, saved, (answer) => savedMemoryText(answer, 'person'));
    });

  memoryCommand(memory, 'list', 'List memories, newest first', ['memory list --tag auth'])
    .option('--tag <tag>', 'only those with this tag (repeatable)', collect)
    .option('--limit <n>', 'show at most this many', positiveInteger)
    .option('--offset <n>', 'skip this many', wholeNumber)
    .option('--superseded', 'list the notes that others have superseded')
    .option('--all', ALL_HELP)
    .action(async (flags: NoteFlags) => {
      const { tag: tags, offset, all, superseded } = flags;
      const found = await withMemory(flags, ({ list }) =>
        list({ tags, offset, superseded, limit: all ? undefined : flags.limit }),
      );
      const { memoryListText } = await loadText();
      printAnswer(flags, found, () => memoryListText(found, all ? Number.POSITIVE_INFINITY : undefined));
    });

  memoryCommand(memory, 'recall <topic...>', 'Find the memories that bear on a topic', ['memory recall token expiry'])
    .option('--limit <n>', 'show at most this many (default: 5)', positiveInteger)
    .option('--tag <tag>', 'only those with this tag (repeatable)', collect)
    .option('--all', ALL_HELP)
    .action(async (words: string[], flags: NoteFlags) => {
      const found = await withMemory(flags, ({ recall }) =>
        recall(words.join(' '), { limit: flags.all ? Number.MAX_SAFE_INTEGER : flags.limit, tags: flags.tag }),
      );
      printAnswer(flags, found, (await loadText()).recallText);
    });

  memoryCommand(memory, 'audit', 'List the memories whose code has moved, changed or gone', ['memory audit'])
    .option('--all', ALL_HELP)
    .action(async (flags: MemoryFlags) => {
      const { auditText } = await loadText();
      const advice =
        'Settle each with `cograph memory confirm <id>` (add --text to rewrite it) or `cograph memory delete <id>`.';
      printAnswer(flags, await withMemory(flags, ({ audit }) => audit()), (audit) => auditText(audit, advice));
    });

  memoryCommand(memory, 'confirm <id>', 'Say that a memory holds for its code as that is now', [
    'memory confirm 1a2b3c4d',
    'memory confirm 1a2b3c4d --text "Totals are in euros"',
  ])
    .option('--text <text>', 'rewrite it too')
    .option('--anchor <target>', `${ANCHOR_HELP}, in place of those given before`, collect)
    .option('--supersedes <id>', SUPERSEDES_HELP, collect)
    .action(async (id: string, flags: NoteFlags & { text?: string }) => {
      const updated = await withMemory(flags, ({ update }) =>
        update(id, { content: flags.text, anchors: flags.anchor, supersedes: flags.supersedes }),
      );
      const { updatedMemoryText } = await loadText();
      printAnswer(flags, updated, (answer) => updatedMemoryText(answer, 'Confirmed the memory', 'person'));
    });

  memoryCommand(memory, 'delete <id>', 'Forget a memory. The start of its id is enough', [
    'memory delete 1a2b3c4d',
  ]).action(async (id: string, flags: MemoryFlags) => {
    printAnswer(flags, await withMemory(flags, ({ forget }) => forget(id)), (await loadText()).forgottenMemoryText);
  });
}
