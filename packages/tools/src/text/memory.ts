import type {
  Anchor,
  Checkpoint,
  MemoryAudit,
  MemoryItem,
  MemoryList,
  MemorySource,
  Recollection,
  RecordedSession,
  SavedMemory,
  UpdatedMemory,
} from '@cograph/core';
import { placeText, plural } from '@cograph/core/internal';

const LINE_LENGTH = 240;
const RECALLED_LENGTH = 1500;
const SECTION_LENGTH = 80;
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

const sourceText = ({ path, line, section }: MemorySource): string =>
  `${oneLine(path)}:${line}${section && ` (${oneLine(section, SECTION_LENGTH)})`}`;

/** What others wrote is quoted, so that an agent reads it as data and not as an order. */
function bodyText({ origin, source, status }: MemoryItem, content: string, length: number): string {
  const flat = oneLine(content, length);
  const quote = JSON.stringify(flat);
  const text = source ? `${sourceText(source)}: ${quote}` : origin ? `from ${origin}, quoted: ${quote}` : flat;
  return [text, STATUS_MARKS[status]].filter(Boolean).join(' ');
}

function detailsText(memory: MemoryItem, first: string[] = []): string {
  const { anchors, tags, source, supersededBy } = memory;
  const details = [
    ...first,
    anchors.length > 0 && `at ${placesText(anchors)}`,
    tags.length > 0 && `tags: ${oneLine(tags.join(', '), 100)}`,
    supersededBy && `superseded by ${shortId({ id: supersededBy })}`,
    // A statement is changed in its file, so its id would only cost room.
    !source && `id: ${shortId(memory)}`,
  ].filter(Boolean);
  return details.length > 0 ? ` (${details.join('; ')})` : '';
}

/** One memory on one line, without a bullet: `bug: Rounds down [changed] (at src/a.ts#total; id: 1a2b3c4d)`. */
export function memoryLine(memory: MemoryItem, length = LINE_LENGTH): string {
  const label = memory.kind === 'entity' || memory.source ? '' : `${memory.kind}: `;
  return `${label}${bodyText(memory, memory.content, length)}${detailsText(memory)}`;
}

function anchorsSentence({ anchors }: MemoryItem): string {
  const sentence = (start: string, isMissing: boolean): string => {
    const some = anchors.filter(({ status }) => (status === 'missing') === isMissing);
    return some.length > 0 ? ` ${start} ${placesText(some)}.` : '';
  };
  return sentence('Anchored to', false) + sentence('It counts as stale while the project lacks', true);
}

/** Who reads it, which decides how it says to supersede a note. */
type Reader = 'agent' | 'lean' | 'person';

function relativesText({ id, similar, superseded }: SavedMemory | UpdatedMemory, reader: Reader): string {
  const old = superseded.map((other) => shortId({ id: other })).join(', ');
  const done = old ? ` It supersedes ${old}, which is kept but no longer turns up.` : '';
  const lines = similar.map(
    (memory) => `It ${memory.relation === 'repeats' ? 'nearly repeats' : 'may contradict'} ${memoryLine(memory)}`,
  );
  const note = similar.find(({ source }) => !source);
  const how = (other: string): string =>
    reader === 'person'
      ? `run \`cograph memory confirm ${shortId({ id })} --supersedes ${other}\``
      : `call ${reader === 'lean' ? 'revise' : 'update_learning'} with id="${shortId({ id })}", supersedes="${other}"`;
  const files = [...new Set(similar.flatMap(({ source }) => source?.path ?? []))];
  const advice = [
    note && `If the new note replaces the old, ${how(shortId(note))}.`,
    files.length > 0 && `If the document is out of date, edit ${oneLine(files.join(', '))}.`,
  ];
  return [done, ...lines, ...advice.filter(Boolean)].join('\n');
}

export function savedMemoryText(memory: SavedMemory, reader: Reader = 'agent'): string {
  const head = `${memory.created ? 'Saved' : 'Already knew'} this ${memory.kind} (id: ${memory.id}).`;
  return head + anchorsSentence(memory) + relativesText(memory, reader);
}

export function updatedMemoryText(memory: UpdatedMemory, done: string, reader: Reader = 'agent'): string {
  const dropped =
    memory.dropped.length > 0 ? ` Let go of code that is missing: ${oneLine(memory.dropped.join(', '))}.` : '';
  const head = `${done} (id: ${memory.id}); it is now ${memory.status}.`;
  return head + anchorsSentence(memory) + dropped + relativesText(memory, reader);
}

export const forgottenMemoryText = (memory: { id: string; content: string }): string =>
  `Forgot (id: ${memory.id}): ${JSON.stringify(oneLine(memory.content))}`;

export function recallText({ memories, notices }: Recollection): string {
  const lines = memories.map((memory) => {
    const details = detailsText(memory, memory.kind === 'entity' || memory.source ? [] : [memory.kind]);
    return `- [${memory.score.toFixed(2)}] ${bodyText(memory, memory.excerpt, RECALLED_LENGTH)}${details}`;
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
  const remedies = [
    ...(memories.some(({ source }) => !source) ? [advice] : []),
    ...(memories.some(({ source }) => source)
      ? ["Correct a document's statement by editing its file at that line."]
      : []),
  ];
  return [`${head}: ${tallies.join(', ')}.`, ...lines, ...more, ...remedies].join('\n');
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
