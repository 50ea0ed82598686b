// The context server's half of the lean toolset.
import { z } from 'zod';
import { withBackupNotice } from '../memory/backup-notice.js';
import { auditFor, MOST_RECALLED, supersedes } from '../memory/learnings.js';
import { LEAN } from '../text/instructions.js';
import {
  checkpointText,
  forgottenMemoryText,
  recallText,
  savedCheckpointText,
  savedMemoryText,
  updatedMemoryText,
} from '../text/memory.js';
import { briefText } from '../text/search/answers.js';
import { chunkText } from '../text/search.js';
import { defineTool, type Tool } from '../tool.js';
import { anchors, offset, paging, target } from './inputs.js';
import { eachTarget, exactLines, literalsOf } from './several.js';

const toolset = LEAN;
const RECALLED = 5;

const search = defineTool({
  name: 'search',
  title: 'Find code',
  description:
    'Finds the code for a task, a question or a whole bug report, with what is remembered about it. Given only identifiers, or one "quoted phrase", it lists every line that has them, as grep does.',
  toolset,
  access: 'read',
  input: z.object({
    query: z.string(),
    target: target.optional().describe('Only this file or folder'),
    ...paging('lines'),
  }),
  async run({ query, target, ...shown }, context) {
    const exact = await exactLines(context, literalsOf(query), { ...shown, path: target });
    if (exact) return { text: exact };
    const project = await context.project();
    const answer = await (target
      ? project.search(query, { ...context.call, path: target })
      : project.startTask(query, context.call));
    context.client.lastQuery = answer.query;
    return { text: briefText(answer) };
  },
});

const read = defineTool({
  name: 'read',
  title: 'Read code',
  description: 'One function, class or file as it is now, with line numbers.',
  toolset,
  access: 'read',
  input: z.object({
    target: target.describe('path#Symbol, a symbol name, path:line for the code around it, or a file. Several: a, b'),
    offset: offset.describe('Lines to skip'),
  }),
  async run({ target, offset = 0 }, { project, client, call }) {
    const text = await eachTarget(target, async (one) => {
      const chunk = await (await project()).expandChunk(one, { ...call, query: client.lastQuery });
      return chunkText(chunk, { fromLine: chunk.startLine + offset, isLean: true });
    });
    return { text };
  },
});

const remember = defineTool({
  name: 'remember',
  title: 'Save a note',
  description:
    'Save what the code does not show: a decision, a trap, a fix. It turns up when the code that it names is about to change.',
  toolset,
  access: 'write',
  idempotent: true,
  input: z.object({ text: z.string(), anchors, supersedes }),
  async run({ text, ...rest }, context) {
    const memory = await context.memory();
    return { text: savedMemoryText(await memory.add({ content: text, ...rest }, context.call), 'lean') };
  },
});

const revise = defineTool({
  name: 'revise',
  title: 'Revise a note',
  description: 'Confirm that a note still holds, rewrite it (give text), or forget it.',
  toolset,
  access: 'delete',
  input: z.object({ id: z.string(), text: z.string().optional(), anchors, supersedes, forget: z.boolean().optional() }),
  async run({ id, text, forget, ...rest }, context) {
    const memory = await context.memory();
    if (forget) return { text: forgottenMemoryText(await memory.forget(id, context.call)) };
    const updated = await memory.update(id, { content: text, ...rest }, context.call);
    return { text: updatedMemoryText(updated, `${text === undefined ? 'Confirmed' : 'Rewrote'} the note`, 'lean') };
  },
});

const notes = defineTool({
  name: 'notes',
  title: 'Recall notes',
  description:
    'Search all that is remembered. With no query: the last checkpoint, and the notes whose code changed or is gone.',
  toolset,
  access: 'read',
  input: z.object({ query: z.string().optional(), offset }),
  async run({ query, offset = 0 }, context) {
    const memory = await context.memory();
    if (query) {
      const found = await memory.recall(query, { ...context.call, limit: Math.min(offset + RECALLED, MOST_RECALLED) });
      return { text: recallText({ ...found, memories: found.memories.slice(offset) }) };
    }
    const audit = await auditFor(context, 'revise', offset);
    return { text: offset > 0 ? audit : `${checkpointText(await memory.checkpoints.latest())}\n\n${audit}` };
  },
});

const checkpoint = defineTool({
  name: 'checkpoint',
  title: 'Save a checkpoint',
  description: 'Before stopping with work unfinished: note where it stands.',
  toolset,
  access: 'write',
  input: z.object({ text: z.string(), open_tasks: z.array(z.string()).optional() }),
  run: async ({ text, open_tasks }, context) => ({
    text: savedCheckpointText(await (await context.memory()).checkpoints.save(text, open_tasks)),
  }),
});

export const leanContextTools: Tool[] = [
  withBackupNotice(search),
  read,
  ...[remember, revise, notes, checkpoint].map(withBackupNotice),
];
