// A whole answer within one budget.
import type { Budget, Checkpoint, MemoryItem, PackedResult, SearchAnswer, TaskBrief } from '@cograph/core';
import { estimateTokens, packResults, tokensAllowed } from '@cograph/core/internal';
import { memoryLine } from '../memory.js';
import { plain, resultText } from './code.js';

export interface SearchTextOptions extends Budget {
  /** Who reads it, which decides how it says to get more. The default is `agent`. */
  reader?: 'agent' | 'terminal';
}

type Reader = 'agent' | 'terminal' | 'lean';
type Options = Budget & { reader?: Reader };

/** How each reader gets what an answer left out. */
const ADVICE: Record<Reader, { memories: string; checkpoint: string; code: string }> = {
  agent: {
    memories: 'raise token_budget',
    checkpoint: 'get_checkpoint',
    code: 'expand_chunk reads one whole; exclude these for more.',
  },
  terminal: { memories: '--json lists all', checkpoint: 'cograph checkpoint get', code: 'More: --limit, --budget.' },
  lean: { memories: 'call notes', checkpoint: 'call notes with no query', code: 'read gives one whole.' },
};

/** The most of the budget that each part may take. Code gets all that they leave. */
const SHARES = { anchored: 0.2, taskMemories: 0.3, checkpoint: 0.15 };
const GROUPS = [
  { from: 0.65, title: '## High relevance' },
  { from: 0.35, title: '## Medium relevance' },
  { from: 0, title: '## Low relevance' },
];
const MAX_UNMATCHED = 5;
const TASK_LENGTH = 200;

const groupOf = ({ score }: { score: number }): string => GROUPS.find(({ from }) => score >= from)?.title ?? '';
const tokensIn = (lines: string[]): number => estimateTokens(lines.map((line) => `${line}\n`).join(''));

/** As many items as fit, then how many did not. */
function section(title: string, items: string[], tokens: number, more: string): string[] {
  const withFirst = (count: number): string[] => [
    title,
    ...items.slice(0, count).map((item) => `- ${item}`),
    ...(count < items.length ? [`- ${items.length - count} more: ${more}`] : []),
  ];
  let count = 0;
  while (count < items.length && tokensIn(withFirst(count + 1)) <= tokens) count++;
  return withFirst(count);
}

function memorySection(memories: MemoryItem[], tokens: number, { reader = 'agent' }: Options): string[] {
  if (memories.length === 0) return [];
  const lines = memories.map((memory) => memoryLine(memory));
  return section('## Memories', lines, tokens, ADVICE[reader].memories);
}

function checkpointSection(checkpoint: Checkpoint | null, tokens: number, { reader = 'agent' }: Options): string[] {
  if (!checkpoint || checkpoint.openTasks.length === 0) return [];
  const flat = (text: string): string => plain(text.replace(/\s+/g, ' '), Math.min(TASK_LENGTH, tokens));
  const title = `## Open tasks, from the checkpoint of ${checkpoint.createdAt.slice(0, 10)}: ${flat(checkpoint.summary)}`;
  return section(title, checkpoint.openTasks.map(flat), tokens, ADVICE[reader].checkpoint);
}

function remarks({ notices, unmatched, results }: SearchAnswer): string[] {
  const words = unmatched.slice(0, MAX_UNMATCHED).map((word) => plain(word, 40));
  return [
    ...notices.map((notice) => `Note: ${plain(notice)}`),
    ...(results.length === 0 ? ['No code matches. Try other words, or an identifier.'] : []),
    ...(words.length > 0
      ? [`Words that the index does not have: ${words.join(', ')}${unmatched.length > words.length ? ', …' : ''}.`]
      : []),
  ];
}

function summary(
  { total, currentFile }: SearchAnswer,
  shown: number,
  tokens: number,
  { reader = 'agent' }: Options,
): string {
  const near = currentFile ? `, favouring those near ${plain(currentFile)}` : '';
  return `~${tokens} tokens; ${shown} of ${total} matching chunks${near}. ${ADVICE[reader].code}`;
}

function withCode(answer: SearchAnswer, before: string[], options: Options): string {
  const opening = [...remarks(answer), ...before];
  const { results } = answer;
  if (results.length === 0) return opening.join('\n');
  const listsIds = (options.reader ?? 'agent') === 'agent';
  const frame = [
    ...new Set(results.map(groupOf)),
    summary(answer, results.length, tokensAllowed(options), options),
    'chunk_ids: ',
  ];
  const tokensOf = (result: PackedResult): number => tokensIn([resultText(result), listsIds ? `${result.id},` : '']);
  const packed = packResults(results, { ...options, reserved: tokensIn([...opening, ...frame]), tokensOf });
  const body = packed.flatMap((result, at) => {
    const previous = packed[at - 1];
    return previous && groupOf(previous) === groupOf(result)
      ? [resultText(result)]
      : [groupOf(result), resultText(result)];
  });
  const ids = listsIds ? [`chunk_ids: ${plain(packed.map(({ id }) => id).join(', '))}`] : [];
  const tokens = tokensIn([...opening, ...body, summary(answer, packed.length, 0, options), ...ids]);
  return [...opening, ...body, summary(answer, packed.length, tokens, options), ...ids].join('\n');
}

export function searchText(answer: SearchAnswer, options: SearchTextOptions = {}): string {
  return withCode(answer, memorySection(answer.memories, tokensAllowed(options) * SHARES.anchored, options), options);
}

function withKnown(brief: SearchAnswer & Partial<TaskBrief>, options: Options): string {
  const tokens = tokensAllowed(options);
  const known = [
    ...memorySection(brief.memories, tokens * SHARES.taskMemories, options),
    ...checkpointSection(brief.checkpoint ?? null, tokens * SHARES.checkpoint, options),
  ];
  return withCode(brief, known, options);
}

export const taskText = (brief: TaskBrief, options: SearchTextOptions = {}): string => withKnown(brief, options);

/** For the lean toolset, whose `read` makes a short answer cheap to follow up. */
export function briefText(answer: SearchAnswer): string {
  // What a project's instructions say of a whole folder, the agent has read already.
  const isGeneral = ({ source, anchors }: MemoryItem): boolean =>
    source?.kind === 'instructions' && anchors.length > 0 && !anchors.some(({ path }) => !path || /\.\w+$/.test(path));
  const memories = answer.memories.filter((memory) => !isGeneral(memory));
  return withKnown({ ...answer, memories }, { density: 'sparse', reader: 'lean' });
}
