// Cuts Markdown, reStructuredText and AsciiDoc into passages: a paragraph, a list's item or a table's row.

export interface Passage {
  line: number;
  /** On one line. */
  text: string;
  /** The headings above it, outermost first. */
  headings: string[];
  /** The words that lead into its list, such as "Never:", without which an item may say the opposite. */
  lead: string;
}

export interface Prose {
  front: string[];
  /** The first heading. */
  title: string;
  passages: Passage[];
}

interface Block extends Omit<Passage, 'text'> {
  lines: string[];
  /** Of a list's item. */
  indent?: number;
}

/** About what an answer shows of a memory. A longer paragraph is cut between its sentences. */
const PASSAGE_LENGTH = 240;
const MAX_LINE_LENGTH = 4000;
const MAX_LEAD_LENGTH = 100;

/** What `cograph setup` writes, and comments. */
const UNREAD = /<!-- cograph:start -->[\s\S]*?(?:<!-- cograph:end -->|$)|(?<!`)<!--[\s\S]*?-->/g;
const ITEM = /^(\s*)(?:[-*+]|\*{2,4}|\d{1,3}[.)]|#\.)\s+(?:\[[ xX]\]\s+)?(.*)/;
const RULE = /^\s*([-=~^*_#+"])\1{2,}\s*$/;
const TABLE_RULE = /^\s*\|?[\s:|]*-[\s:|-]*\|[\s:|-]*$/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc|cf)\.)(?<=[.!?])\s(?=[A-Z`*[])/;

export const sentencesOf = (text: string): string[] => text.split(SENTENCE_END);

const plain = (text: string): string =>
  text
    .replace(/``([^`]+)``/g, '`$1`')
    .replace(/(?<![\w/*`])\*\*(?=[\w`[])(.{1,200}?)(?<![\s/])\*\*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();

/** Blanks the lines of code blocks, so that the others keep their numbers. */
function withoutCode(lines: string[], path: string): string[] {
  const fences = path.endsWith('.adoc') ? /^(-{4,}|\.{4,}|`{3,})/ : /^[\s>]*(?:[-*] |\d+\. )?(`{3,}(?!.*`)|~{3,})/;
  const isRst = path.endsWith('.rst');
  let fence = '';
  let codeBeyond = Number.POSITIVE_INFINITY;
  let isInList = false;
  return lines.map((line, index) => {
    const indent = line.replaceAll('\t', '    ').search(/\S/);
    if (indent < 0 || indent > codeBeyond) return '';
    codeBeyond = Number.POSITIVE_INFINITY;
    if (isRst) {
      if (/^\s*\.\. |::\s*$/.test(line)) codeBeyond = indent + (ITEM.test(line) ? 2 : 0);
      return /^\s*\.\. /.test(line) ? '' : line;
    }
    const marker = fences.exec(line)?.[1];
    const wasFenced = fence !== '';
    if (marker && (!fence || line.trim().startsWith(fence))) fence = fence ? '' : marker;
    if (wasFenced || fence) return '';
    if (indent >= 4 && !isInList && !ITEM.test(line) && !lines[index - 1]?.trim()) {
      codeBeyond = 3;
      return '';
    }
    isInList = ITEM.test(line) || (isInList && indent > 0);
    return line.replace(/^(?:\s*>)+ ?/, '');
  });
}

function blocksOf(lines: string[], path: string): { title: string; blocks: Block[] } {
  const marked = path.endsWith('.adoc') ? /^(={1,6})\s+(.*)/ : /^ {0,3}(#{1,6})\s+(.*)/;
  const blocks: Block[] = [];
  const underlines: string[] = [];
  let above: { level: number; text: string }[] = [];
  let title = '';
  let open: Block | undefined;
  const headingAt = (line: string, next: string): { level: number; text: string } | undefined => {
    const [, marks, text = ''] = marked.exec(line) ?? [];
    if (marks) return { level: marks.length, text: plain(text.replace(/ #+\s*$/, '')) };
    const underline = !open && !/^\s*[-*+|]\s/.test(line) ? RULE.exec(next)?.[1] : undefined;
    if (!underline) return undefined;
    if (!underlines.includes(underline)) underlines.push(underline);
    const level = path.endsWith('.rst') ? underlines.indexOf(underline) + 1 : underline === '=' ? 1 : 2;
    return { level, text: plain(line) };
  };
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1] ?? '';
    const isEmpty = !line.trim() || RULE.test(line) || TABLE_RULE.test(line) || TABLE_RULE.test(next);
    const heading = isEmpty ? undefined : headingAt(line, next);
    if (heading) {
      above = [...above.filter(({ level }) => level < heading.level), heading];
      title ||= heading.text;
    }
    if (isEmpty || heading) {
      open = undefined;
      continue;
    }
    const [, indent, item] = ITEM.exec(line) ?? [];
    const row = /^\s*\|(.*)\|\s*$/.exec(line)?.[1];
    if (open && item === undefined && row === undefined) open.lines.push(line);
    else {
      const headings = above.map(({ text }) => text);
      open = { line: index + 1, lines: [item ?? row ?? line], headings, lead: '', indent: indent?.length };
      blocks.push(open);
    }
  }
  return { title, blocks };
}

function addLeads(blocks: Block[]): void {
  let outer: Block[] = [];
  for (const block of blocks) {
    const { indent = -1, headings } = block;
    outer = outer.filter((other) => (other.indent ?? -1) < indent && other.headings.at(-1) === headings.at(-1));
    const lead = sentencesOf(plain(outer.at(-1)?.lines.join(' ') ?? '')).at(-1) ?? '';
    if (lead.endsWith(':') && lead.length <= MAX_LEAD_LENGTH) block.lead = lead;
    outer.push(block);
  }
}

function passagesOf({ line, lines, headings, lead }: Block): Passage[] {
  const parts: { line: number; raw: string }[] = [];
  const whole = lines.join('\n');
  let [offset, lineNow] = [0, line];
  for (const sentence of sentencesOf(whole.replace(/\n/g, ' '))) {
    const last = parts.at(-1);
    if (last && last.raw.length + sentence.length < PASSAGE_LENGTH) last.raw += ` ${sentence}`;
    else parts.push({ line: lineNow, raw: sentence });
    lineNow += whole.slice(offset, offset + sentence.length + 1).split('\n').length - 1;
    offset += sentence.length + 1;
  }
  return parts.map((part) => ({ line: part.line, text: plain(part.raw), headings, lead }));
}

export function readProse(path: string, text: string): Prose {
  const lines = text
    .replace(/\r\n?/g, '\n')
    .replace(UNREAD, (unread) => unread.replace(/[^\n]+/g, ''))
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd());
  const frontEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  const body = lines.map((line, index) => (index <= frontEnd ? '' : line));
  const { title, blocks } = blocksOf(withoutCode(body, path), path);
  addLeads(blocks);
  return { front: lines.slice(1, Math.max(1, frontEnd)), title, passages: blocks.flatMap(passagesOf) };
}
