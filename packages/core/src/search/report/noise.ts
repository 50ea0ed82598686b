// What a report holds besides its subject: the tracker's template, version dumps and a commit's trailers.
import { queryTerms, STOP_WORDS, stem } from '../terms.js';

/** Words that any report may have, whatever it is about. */
export const FILLER = new Set(
  `able above actual actually add after again all already also always am another any anything appear because before
  behavior behaviour being below better both bug but cannot case cause change chore correct correctly currently didn
  doesn don e each either etc even example expect fail feat feature fine fix follow g get give go good great happen
  hello here hi however improve incorrect instead isn issue just know like ll look m make many may maybe might more
  most much must need new nice no not now one only other out please possible probably problem properly re really
  refactor report reproduce result s same see seem since some something step still such support sure t take thank thing think
  those though too try two up use useful ve very want way well while without work wrong yet`
    .split(/\s+/)
    .map(stem),
);

/** False of a greeting, or of "Please fix this bug:". */
export const hasSubject = (line: string): boolean =>
  queryTerms(line).some((term) => !FILLER.has(term) && !STOP_WORDS.has(term));

const HEADING = /^(?:#{1,6} +(.+)|\*\*([^*]+)\*\*:?|<summary>(.+)<\/summary>)$/;
/** Some trackers mark their headings in no way. */
const BARE_HEADING = /^(?:description|summary|steps to reproduce|(?:expected|actual) (?:behaviou?r|results?)):?$/i;
/** A single `#` with several words is a report's own title, or a comment in a snippet. */
const OWN_HEADING = /^# (?:\S+ +){3}/;
const MAX_TEMPLATE_WORDS = 14;
const TEMPLATE_HEADING =
  /\b(describe|description|summary|reproduc\w+|steps|expect\w*|actual|behaviou?r|happen\w*|context|screenshots?|additional|output|outcome|logs?|solution|alternatives?|problem|details?|example|configuration|command|your|bug ?(fix|report)?)\b/i;
const SETUP_HEADING =
  /\b(environment|versions?|system|platform|dependencies|check-?list|desktop|smartphone|setup|os)\b/i;
const MAX_SETUP_HEADING_WORDS = 6;

const CHECKBOX = /^[-*] \[[ xX]?\]/;
const TRAILER = /^(?:[\w-]+-by|change-id):/i;
const NO_ANSWER = /^(?:_?no response_?|n\/a|none|no)\.?$/i;
/** A name or a few and then a version, as `pip list`, `npm ls` and `--version` print them. */
const VERSION_LINE =
  /^[^\w@]*(?:[\w@/.()-]+[ :=,]+){0,3}[\w@/.-]*?[ :=@^~"v-]\d+\.\d+[\w.+-]*(?:$|[",]|\s+[(/[=-]|\s\s)/;
const VERSION = /(?<![\d.])\d+\.\d+\.\d+(?!\.?\d)/g;
const MIN_VERSIONS_IN_DUMP = 3;

const countWords = (text: string): number => text.split(/\s+/).length;

/** `setup` opens a section on the reporter's machine, `template` any other that the tracker supplied. */
export function headingKind(line: string): 'setup' | 'template' | 'own' | undefined {
  if (BARE_HEADING.test(line)) return 'template';
  if (OWN_HEADING.test(line)) return 'own';
  const title = HEADING.exec(line)?.slice(1).find(Boolean);
  if (title === undefined) return undefined;
  if (SETUP_HEADING.test(title) && countWords(title) <= MAX_SETUP_HEADING_WORDS) return 'setup';
  return TEMPLATE_HEADING.test(title) && countWords(title) <= MAX_TEMPLATE_WORDS ? 'template' : 'own';
}

/** Takes a trimmed line. */
export function isNoise(line: string): boolean {
  if (CHECKBOX.test(line) || TRAILER.test(line) || NO_ANSWER.test(line)) return true;
  if (/\d\.\d/.test(line) && VERSION_LINE.test(line)) return true;
  return (line.match(VERSION)?.length ?? 0) >= Math.max(MIN_VERSIONS_IN_DUMP, countWords(line) / 8);
}

/** A template's instructions stand in comments, which begin their line. One that is never closed is left as text. */
export function withoutComments(text: string): string {
  return text
    .split(/(?=^<!--)/m)
    .map((part) => (part.startsWith('<!--') && part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part))
    .join('');
}
