// The names in statements that may be code which is gone: nothing in the working tree has them, and the wording claims it does.
import { join } from 'node:path';
import { isNeverIndexed } from '../../files/ignore-rules.js';
import { folderOf } from '../../files/paths.js';
import { lstatIfPresent, readProjectText } from '../../files/read.js';
import type { Snapshot } from '../../index/snapshot.js';
import { filesThatMayHave } from '../../search/occurrences.js';
import { allRoutes } from '../../search/routes/list.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { isRetired } from './adr.js';
import { isLiveCode } from './formats.js';
import { isFileName, type Name } from './names.js';
import { sentencesOf } from './prose.js';
import { barePath, pathsMeant } from './resolve.js';
import { type Statement, statementsIn } from './statements.js';

export interface Suspect {
  statement: Statement;
  name: Name;
  /** For a path: where it may have been. */
  paths: string[];
  /** For anything else: a word to look for in old code, and the shape of a line that declares it. */
  declaration?: { word: string; line: RegExp };
  /** The statement places it so exactly, in code that is there, that git need not have seen it. */
  isPlain: boolean;
}

/** Before a name, these make it an example, or something to avoid or to make. */
const NO_CLAIM_BEFORE =
  /\b(?:e\.g|eg|ex:|examples?|for instance|such as|like|say|instead of|rather than|avoid|(?:never|not|n't) (?:use|add|import|call|put|create)|no|create|replac(?:e|es|ing)|remov(?:e|ing)|renam(?:e|ing)|drop|migrate from)\b|n't (?:use|add|import|call)|❌/i;
/** Anywhere in its sentence, these say that it is past, made by a tool, or need not be there. */
const NO_CLAIM =
  /\b(?:(?:was|were|been|is|are|be) (?:removed|deleted|renamed|replaced|moved|dropped|created|written)|no longer|formerly|previously|used to|deprecated|generat\w+|git-?ignored|if (?:it |one )?(?:exists|present)|optional(?:ly)?)\b/i;
const EXAMPLE_OPENING = /\b(?:examples?|naming|template|for instance)\b|\be\.g\./i;
const PLACEHOLDER =
  /(?:^|[^a-z])(?:foo|bar|baz|xxx|my|your|some|example|name)(?![a-z])|\.\.\.|path\/to|[a-z]Name\b|YYYY|NNN/i;
const BUILT =
  /(?:^|\/)(?:dist|build|out|target|coverage|generated|gen|tmp|\.next|\.?venv)(?:\/|$)|[._]gen(?:erated)?\./;

function claimsToExist({ text, lead, headings }: Statement, name: Name): boolean {
  if (EXAMPLE_OPENING.test(`${headings.at(-1) ?? ''} ${lead}`)) return false;
  if (NO_CLAIM.test(lead) || NO_CLAIM_BEFORE.test(lead)) return false;
  const word = name.text.split(' ').at(-1) ?? '';
  const sentence = sentencesOf(text).find((one) => one.includes(word)) ?? text;
  const withoutCode = (words: string): string => words.replace(/`[^`]*(?:`|$)|\S*\/\S*/g, ' ');
  const before = sentence.slice(0, Math.max(0, sentence.indexOf(word)));
  return !NO_CLAIM.test(withoutCode(sentence)) && !NO_CLAIM_BEFORE.test(withoutCode(before));
}

/** Whether any file of code has a match. `word` picks the files to read. */
function occurs(snapshot: Snapshot, word: string, shape: RegExp): boolean {
  return filesThatMayHave(snapshot, word).some(
    ({ path }) => isLiveCode(path) && shape.test(readProjectText(snapshot.root, path) ?? ''),
  );
}

function pathSuspect(snapshot: Snapshot, statement: Statement, name: Name): Suspect | undefined {
  const { source, folder, text } = statement;
  const bare = barePath(name.text);
  const paths = pathsMeant(name.text, { path: source.path, folder, text });
  const isOnDisk = (path: string): boolean => lstatIfPresent(join(snapshot.root, path)) !== undefined;
  const isPathLike = isFileName(bare) || (name.isMarked && name.text.includes('/')) || name.text.endsWith('/');
  if (!isPathLike || paths.length === 0 || paths.some(isOnDisk) || BUILT.test(bare) || isNeverIndexed(bare)) return;
  const hasHome = paths.some((path) => bare.includes('/') && isOnDisk(folderOf(path)));
  // A path that the code spells out is one that it writes, serves or imports from a package.
  const isSpelledOut = (): boolean =>
    occurs(snapshot, bare.match(/\w+(?=[^/]*$)/)?.[0] ?? '', new RegExp(`["']${escapeRegExp(bare)}["']`));
  const isPlain = hasHome && isFileName(bare) && !PLACEHOLDER.test(bare) && !isSpelledOut();
  return { statement, name, paths, isPlain };
}

function declaring(word: string): RegExp {
  const name = escapeRegExp(word);
  const shapes = [
    `\\b(?:function\\*?|class|interface|enum|struct|trait|record|def|fn|fun|func(?: \\([^)]*\\))?|model) +${name}\\b`,
    `^(?:export |pub |declare )*(?:const|let|var|type|static) +${name}\\b(?!,| *= *require)`,
    `^\\s*(?:(?:public|private|protected|static|async)\\b[^=(]*)?\\b${name}(?:<.*>)?\\([^"']*\\)[^;=]*\\{\\s*$`,
    `^${name} *(?::.*)?= `,
    `(?:[Tt]able(?:Name|_name|name__)?|TABLE(?: IF NOT EXISTS)?)[\\s:=("'\`]+${name}\\b`,
  ];
  return new RegExp(shapes.join('|'));
}

function symbolSuspect(snapshot: Snapshot, statement: Statement, name: Name): Suspect | undefined {
  const [word = '', owner] = name.text.split(/[.#]/).reverse();
  const isTable = new RegExp(`\`${escapeRegExp(word)}\` table|table \`${escapeRegExp(word)}\``).test(statement.text);
  if (!name.isCall && !isTable && !/[A-Z_]/.test(word) && !/^[A-Z]/.test(owner ?? '')) return undefined;
  if (occurs(snapshot, word, new RegExp(`(?<![\\w$])${escapeRegExp(word)}(?![\\w$])`))) return undefined;
  const isPlacedIn = ({ path }: { path?: string | null }): boolean => {
    const file = escapeRegExp(path?.split('/').at(-1) ?? '');
    const tie = `${escapeRegExp(word)}(?:\\(\\))?\`? \\(?(?:is |lives |is defined )?(?:in|from) \\S*${file}`;
    return isFileName(path ?? '') && new RegExp(`${tie}|${file}#${escapeRegExp(name.text)}`).test(statement.text);
  };
  const isPlain = !PLACEHOLDER.test(word) && statement.places.some(isPlacedIn);
  return { statement, name, paths: [], declaration: { word, line: declaring(word) }, isPlain };
}

function routeSuspect(snapshot: Snapshot, statement: Statement, name: Name): Suspect | undefined {
  const word = name.text.split('/').findLast((segment) => /^[\w.-]+$/.test(segment));
  // A prefix that the graph could not work out must not make a route look gone.
  if (!word || allRoutes(snapshot).some(({ path }) => path.split('/').includes(word))) return undefined;
  const call = '\\b(?:get|post|put|patch|delete|route|path|handle(?:func)?|\\w+Mapping)';
  const line = new RegExp(`${call}\\(\\s*r?["'\`](?:[^"'\`]*/)?${escapeRegExp(word)}["'\`/]`, 'i');
  const isServing = new RegExp(`^(?!.*\\b(?:axios|client|http|requests?|fetch)\\b).*${line.source}`, 'im');
  if (occurs(snapshot, word, isServing)) return undefined;
  return { statement, name, paths: [], declaration: { word, line: isServing }, isPlain: false };
}

/** `src/auth.ts#parse` resolves to its file even when the symbol has gone. */
const lostMembers = ({ names, places }: Statement): Name[] =>
  names.flatMap((name) => {
    const symbol = name.kind === 'path' ? name.text.split('#')[1] : undefined;
    const isLost = symbol && !places.some((place) => place.symbol?.endsWith(symbol));
    return isLost ? [{ ...name, kind: 'identifier' as const, text: symbol, isCall: true }] : [];
  });

/** What an ADR says of the past, or only proposes, makes no claim about today's code. */
export const isAudited = ({ source, isBackground, names }: Statement): boolean =>
  names.length > 0 && !isBackground && !isRetired(source.status) && source.status !== 'proposed';

export function findSuspects(snapshot: Snapshot): Suspect[] {
  const finders = { path: pathSuspect, identifier: symbolSuspect, route: routeSuspect };
  return statementsIn(snapshot)
    .filter(isAudited)
    .flatMap((statement) =>
      [...statement.unresolved, ...lostMembers(statement)]
        .filter((name) => claimsToExist(statement, name))
        .flatMap((name) => finders[name.kind](snapshot, statement, name) ?? []),
    );
}
