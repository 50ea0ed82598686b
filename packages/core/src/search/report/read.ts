// Takes a report apart: a bug report, a feature request, a commit's message or a pasted log.
import { type Frame, withoutColours } from '../../support/stack-frames.js';
import { callIn, frameIn, innermostFirst } from './frames.js';
import { hasSubject, headingKind, isNoise, withoutComments } from './noise.js';

/** Its lists hold trimmed lines, each once. */
export interface Report {
  title: string;
  prose: string[];
  /** Code and output. */
  code: string[];
  /** The lines of either kind that state an error or a warning. */
  errors: string[];
  /** Innermost first, whoever's code they are in. */
  frames: Frame[];
}

const MAX_QUESTION_WORDS = 30;
const MAX_TITLE_LENGTH = 300;
const MAX_LINE_LENGTH = 1000;
/** Of more lines than twice this, those at each end are read: a log's middle repeats itself. */
const ENDS = { report: 5000, prose: 150, code: 60, errors: 10 };

const FENCE = /^(?:```|~~~)[^`]*$/;
const PROMPT = /^(?:>>>|\.\.\.:?|In \[\d+\]:|\$) /;
const ERROR = /(?:error|exception|warning|panic|fatal)\]?: +\S/i;
const TRACE_OPENING = /Traceback \(most recent call last\)|^goroutine \d+|^stack backtrace:/;
/** Longer lines are cut at a space, so that no pattern meets a line of a megabyte. */
const PIECE = new RegExp(`.{1,${MAX_LINE_LENGTH}}(?= |$)|.{${MAX_LINE_LENGTH}}`, 'gs');

const endsOf = <Item>(items: Item[], count: number): Item[] =>
  items.length > 2 * count ? [...items.slice(0, count), ...items.slice(-count)] : items;

/** Whether a query is more than a question. */
export function isReport(written: string): boolean {
  const text = written.trim();
  return text.length > MAX_LINE_LENGTH || /[\r\n]/.test(text) || text.split(/\s+/).length > MAX_QUESTION_WORDS;
}

function linesOf(text: string): string[] {
  const plain = withoutComments(withoutColours(text.replace(/^\ufeff/, '')));
  const lines = plain
    .split(/[\r\n]+/)
    .flatMap((line) => (line.length > MAX_LINE_LENGTH ? line.match(PIECE) : line) ?? []);
  return endsOf(lines, ENDS.report);
}

function sortLines(lines: string[]): Omit<Report, 'title' | 'errors'> {
  const prose = new Set<string>();
  const code = new Set<string>();
  const frames: Frame[] = [];
  let isFenced = false;
  let isSetup = false;
  let isUnderFrame = false;
  function addFrame(frame: Frame, lineAbove: string): void {
    const name = frame.name ? undefined : callIn(lineAbove);
    if (name) for (const lines of [prose, code]) lines.delete(lineAbove);
    frames.push(name ? { ...frame, name } : frame);
  }
  let above = '';
  for (const raw of lines) {
    const line = raw.trim();
    const isIndented = /^(?: {4}|\t)/.test(raw);
    const frame = frameIn(line);
    const heading = isFenced ? undefined : headingKind(line);
    // Python prints each frame's line of source below it. The frame says where that is, and its words would mislead.
    const isFrameSource = isUnderFrame && /^(?:\S*> )?\s{2}/.test(raw) && !ERROR.test(line);
    isUnderFrame = frame?.path.endsWith('.py') ?? false;
    if (heading) isSetup = heading === 'setup';
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (frame) addFrame(frame, above);
    else if (!line || isFrameSource || heading === 'template' || TRACE_OPENING.test(line)) continue;
    else if (prose.size + code.size > 0 && (isNoise(line) || (isSetup && !isStatement(line)))) continue;
    else if (isFenced || isIndented || PROMPT.test(line)) code.add(line);
    else if (heading !== 'setup') prose.add(line);
    above = line;
  }
  return { prose: [...prose], code: [...code], frames: innermostFirst(frames) };
}

/** People often go on with their story below the last heading, whatever that was. */
const isStatement = (line: string): boolean => ERROR.test(line) || /^(?:[\p{L}',]+ ){6}/u.test(line);

/** A line too long for a title gives its first sentence. */
function titleOf(line: string): string {
  if (line.length <= MAX_TITLE_LENGTH) return line;
  const start = line.slice(0, MAX_TITLE_LENGTH);
  return /^.{20,}?[.!?](?= )/.exec(start)?.[0] ?? start;
}

export function readReport(text: string): Report {
  const lines = linesOf(text);
  const { prose, code, frames } = sortLines(lines);
  const errors = [...prose, ...code].filter((line) => ERROR.test(line));
  const opening = prose.find(hasSubject) ?? errors.at(-1) ?? code[0] ?? lines.find((line) => line.trim()) ?? '';
  const title = titleOf(opening);
  const rest = [opening.slice(title.length).trim(), ...prose.filter((line) => line !== opening)].filter(Boolean);
  return {
    title,
    prose: endsOf(rest, ENDS.prose),
    code: endsOf(code, ENDS.code),
    errors: endsOf(errors, ENDS.errors),
    frames,
  };
}

const MAX_GIST_LENGTH = 1000;

/** What a query of any length is about, in a paragraph at most. */
export function gistOf(text: string): string {
  if (!isReport(text)) return text.trim();
  const { title, errors, prose } = readReport(text);
  const gist = [...new Set([title, ...errors.slice(-1), ...prose])].join('\n').trim();
  return (gist || text.trim()).slice(0, MAX_GIST_LENGTH);
}
