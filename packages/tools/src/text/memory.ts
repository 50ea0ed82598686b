import type {
  Anchor,
  Checkpoint,
  MemoryAudit,
  MemoryItem,
  MemoryList,
  Recollection,
  RecordedSession,
  SavedMemory,
  UpdatedMemory,
} from '@cograph/core';
import { placeText, plural } from '@cograph/core/internal';

const LINE_LENGTH = 240;
const RECALLED_LENGTH = 1500;
const ANCHORS_SHOWN = 3;
const STATUS_MARKS: Partial<Record<MemoryItem['status'], string>> = {
  missing: '[stale]',
  changed: '[changed]',
  moved: '[moved]',
};

/** Stored text on one line, with nothing that a terminal would act on. */
function oneLine(text: string, length = LINE_LENGTH): string {
  const flat = text
    .replace(/\s+/g, (space) => (space.includes('\n') ? ' | ' : space))
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');
  return flat.length > length ? `${flat.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : flat;
}

const shortId = ({ id }: { id: string }): string => id.slice(0, 8);

const anchorText = (anchor: Anchor): string => (anchor.path === '.' ? 'the whole project' : oneLine(placeText(anchor)));

function placesText(anchors: Anchor[]): string {
  const more = anchors.length > ANCHORS_SHOWN ? [`${anchors.length - ANCHORS_SHOWN} more`] : [];
  return [...anchors.slice(0, ANCHORS_SHOWN).map(anchorText), ...more].join(', ');
}

/** What others wrote is quoted, so that an agent reads it as data and not as an order. */
function bodyText({ origin, status }: MemoryItem, content: string, length: number): string {
  const text = origin
    ? `from ${origin}, quoted: ${JSON.stringify(oneLine(content, length))}`
    : oneLine(content, length);
  return [text, STATUS_MARKS[status]].filter(Boolean).join(' ');
}

function detailsText(memory: MemoryItem, first: string[] = []): string {
  const { anchors, tags } = memory;
  const details = [
    ...first,
    anchors.length > 0 && `at ${placesText(anchors)}`,
    tags.length > 0 && `tags: ${oneLine(tags.join(', '), 100)}`,
    `id: ${shortId(memory)}`,
  ];
  return `(${details.filter(Boolean).join('; ')})`;
}

/** One memory on one line, without a bullet: `bug: Rounds down [changed] (at src/a.ts#total; id: 1a2b3c4d)`. */
export function memoryLine(memory: MemoryItem, length = LINE_LENGTH): string {
  const label = memory.kind === 'entity' ? '' : `${memory.kind}: `;
  return `${label}${bodyText(memory, memory.content, length)} ${detailsText(memory)}`;
}

function anchorsSentence({ anchors }: MemoryItem): string {
  const sentence = (start: string, isMissing: boolean): string => {
    const some = anchors.filter(({ status }) => (status === 'missing') === isMissing);
    return some.length > 0 ? ` ${start} ${placesText(some)}.` : '';
  };
  return sentence('Anchored to', false) + sentence('It counts as stale while the project lacks', true);
}

export function savedMemoryText(memory: SavedMemory): string {
  return `${memory.created ? 'Saved' : 'Already knew'} this ${memory.kind} (id: ${memory.id}).${anchorsSentence(memory)}`;
}

export function updatedMemoryText(memory: UpdatedMemory, done: string): string {
  const dropped =
    memory.dropped.length > 0 ? ` Let go of code that is missing: ${oneLine(memory.dropped.join(', '))}.` : '';
  return `${done} (id: ${memory.id}); it is now ${memory.status}.${anchorsSentence(memory)}${dropped}`;
}

export const forgottenMemoryText = (memory: { id: string; content: string }): string =>
  `Forgot (id: ${memory.id}): ${JSON.stringify(oneLine(memory.content))}`;

export function recallText({ memories, notices }: Recollection): string {
  const lines = memories.map((memory) => {
    const details = detailsText(memory, memory.kind === 'entity' ? [] : [memory.kind]);
    return `- [${memory.score.toFixed(2)}] ${bodyText(memory, memory.excerpt, RECALLED_LENGTH)} ${details}`;
  });
  return [...(lines.length > 0 ? lines : ['No memory matches this topic.']), ...notices].join('\n');
}

export function memoryListText({ memories, total, nextOffset }: MemoryList, length = LINE_LENGTH): string {
  if (total === 0) return 'No memories.';
  const more =
    nextOffset === undefined ? [] : [`${total - nextOffset} more of ${total}: go on with --offset ${nextOffset}.`];
  return [...memories.map((memory) => `- ${memoryLine(memory, length)}`), ...more].join('\n');
}

/** `advice` says how the reader settles a memory. */
export function auditText(
  { checked, unchecked, memories }: MemoryAudit,
  advice: string,
  { offset = 0, limit = memories.length } = {},
): string {
  if (unchecked) return `No project is open, so ${plural(unchecked, 'memory', 'memories')} could not be checked.`;
  const head = `Checked ${plural(checked, 'memory', 'memories')}`;
  if (memories.length === 0) return `${head}: 0 stale, and none needs attention.`;
  const tally = (status: MemoryItem['status'], label: string = status): string =>
    `${memories.filter((memory) => memory.status === status).length} ${label}`;
  const tallies = [
    tally('missing', 'stale (missing)'),
    tally('changed'),
    tally('moved'),
    tally('unanchored', 'matching no code'),
  ];
  const lines = memories.slice(offset, offset + limit).flatMap((memory) => {
    const troubled = memory.anchors.filter(({ status }) => status !== 'current').slice(0, ANCHORS_SHOWN);
    const reasons = troubled.map((anchor) => `${anchorText(anchor)} ${anchor.status}: ${oneLine(anchor.reason ?? '')}`);
    return [
      `- ${memoryLine({ ...memory, anchors: [] })}`,
      ...(reasons.length > 0 ? reasons : [memory.reason]).map((reason) => `  ${reason}`),
    ];
  });
  const rest = memories.length - offset - limit;
  const more = rest > 0 ? [`${rest} more: ask again with offset ${offset + limit}.`] : [];
  return [`${head}: ${tallies.join(', ')}.`, ...lines, ...more, advice].join('\n');
}

export function recordedSessionText({ id, memories, warnings }: RecordedSession): string {
  const [session, ...notes] = memories;
  const head = `Recorded the session (id: ${id}).${session ? anchorsSentence(session) : ''}`;
  const lines = notes.map((note) => `- ${memoryLine({ ...note, anchors: [] })}`);
  return [head, ...lines, ...warnings.map((warning) => `Warning: ${warning}`)].join('\n');
}

export const savedCheckpointText = ({ id }: Checkpoint): string => `Saved the checkpoint (id: ${id}).`;

export function checkpointText(checkpoint: Checkpoint | undefined): string {
  if (!checkpoint) return 'No checkpoint has been saved yet.';
  const { id, summary, openTasks, createdAt } = checkpoint;
  // Swedish dates read as ISO ones, in local time.
  const head = `Checkpoint of ${new Date(createdAt).toLocaleString('sv')} (id: ${id})`;
  const tasks =
    openTasks.length > 0 ? ['Open tasks:', ...openTasks.map((task) => `- ${oneLine(task, task.length)}`)] : [];
  return [head, summary.replace(/[^\P{Cc}\n\t]/gu, ''), ...tasks].join('\n');
}
