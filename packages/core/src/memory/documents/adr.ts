// What an architecture decision record says of itself: whether it holds, and which of its parts are the decision.
import type { DecisionStatus } from '../../api/types/notes.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { frontValue } from './formats.js';
import type { Passage, Prose } from './prose.js';

/** The first that fits decides: a record that was accepted and later superseded often keeps both words. */
const STATUS_WORDS: [DecisionStatus, RegExp][] = [
  ['superseded', /super[sc]eded(?! *:? *(?:by)? *:? *(?:none|n\/a|-|—)? *$)|replaced by|obsolete/im],
  ['rejected', /^\W*(?:rejected|declined|withdrawn|abandoned|not accepted|reverted)/im],
  ['deprecated', /^\W*(?:deprecated|retired|archived)/im],
  ['accepted', /^\W*(?:accepted|approved|adopted|implemented)/im],
  ['proposed', /^\W*(?:proposed|draft|provisional|pending|in review)/im],
];
const FIELD = /^[:_*]*(?:status|state|date|deciders?|authors?|tags|super[sc]ede[sd](?:[ -]by)?)[_*]*\s*[:|]/i;
const STATUS_FIELD = /(?:^|[\s:_*])(?:status|state)[_*]*\s*[:|]\s*(.*)/i;
const STATUS_HEADING = /^(?:\d+\.? )?status\b:?\s*(.*)/i;
const NOT_CHOSEN =
  /alternative|considered|\boptions?\b|pros and cons|rejected|^(?:links|references)$|change ?(?:log|history)/i;
const BACKGROUND = /context|background|problem|motivation|drivers|current (?:state|situation)/i;

/** The title's words say nothing of a section. */
const sectionsOf = ({ headings }: Passage, title: string): string[] => headings.filter((heading) => heading !== title);

/** The texts in which a record gives its status, and what it replaces. */
function statusTexts({ front, title, passages }: Prose): string[] {
  const stated = passages.flatMap((passage) => {
    const sections = sectionsOf(passage, title);
    const heading = STATUS_HEADING.exec(sections.at(-1) ?? '');
    if (heading) return [heading[1] ?? '', passage.text];
    const isInHead = sections.length === 0 || passage === passages[0];
    const field = isInHead ? STATUS_FIELD.exec(passage.text)?.[1] : undefined;
    const isNotice = isInHead && /^\W*(?:\w+\W+){0,6}(?:super[sc]ede|deprecated\W*$|rejected\W*$)/i.test(passage.text);
    return field ?? (isNotice ? passage.text : []);
  });
  const successor = frontValue(front, /^super[sc]eded[-_]?by$/i).replace(/^(?:null|~|\[\]|""|'')$/, '');
  const predecessor = frontValue(front, /^super[sc]edes$/i);
  const inTitle = /[[(](super[sc]eded|rejected|deprecated)[\])]/i.exec(title)?.[1];
  return [
    frontValue(front, /^status$/i),
    successor && `superseded by ${successor}`,
    predecessor && `supersedes ${predecessor}`,
    inTitle ? `${inTitle}.` : '',
    ...stated,
  ];
}

export function statusOf(path: string, prose: Prose): DecisionStatus | undefined {
  const shelf = /\/(superseded|rejected|deprecated|archived?)\//.exec(path)?.[1]?.replace(/^archive$/, 'archived');
  const text = [...statusTexts(prose), shelf ?? ''].map((one) => one.replace(/^super[sc]eded$/i, '$&.')).join('\n');
  return STATUS_WORDS.find(([, words]) => words.test(text))?.[0];
}

export const isRetired = (status: DecisionStatus | undefined): boolean =>
  status === 'superseded' || status === 'rejected' || status === 'deprecated';

/** The words after "Supersedes", which name the records that this one replaces whole. */
export const replacedBy = (prose: Prose): string[] =>
  statusTexts(prose).flatMap((text) =>
    /\bpart(?:ly|ially|s? of)?\b/i.test(text) ? [] : (/super[sc]edes\b\W*(.*)/i.exec(text)?.[1] ?? []),
  );

/** Whether such words, in the record at `from`, mean the one at `path`: by its file's name, or its number. */
export function refersTo(words: string, from: string, path: string): boolean {
  if (from === path || folderOf(from) !== folderOf(path)) return false;
  if (words.includes(nameOf(path).replace(/\.\w+$/, ''))) return true;
  const number = /^(?:adr[-_]?)?(\d{1,5})\D/i.exec(nameOf(path))?.[1];
  const named = /^(?:adr\W?)?(\d{1,5})\b/i.exec(words)?.[1];
  return number !== undefined && Number(number) === Number(named);
}

/** Options that were weighed and the record's own fields are no part of the decision. Background tells how it was before. */
export function partOf(passage: Passage, title: string): 'decision' | 'background' | undefined {
  const sections = sectionsOf(passage, title);
  const isUnread = (heading: string): boolean =>
    STATUS_HEADING.test(heading) || (NOT_CHOSEN.test(heading) && !/chosen|selected/i.test(heading));
  if (FIELD.test(passage.text) || sections.some(isUnread)) return undefined;
  return sections.some((heading) => BACKGROUND.test(heading)) ? 'background' : 'decision';
}
