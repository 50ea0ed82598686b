// Which routes a URL may mean.

import { HOLE } from '../../model/traced.js';
import { ROUTE_NAME_MARK } from '../../model/wiring.js';

export interface Url {
  segments: string[];
  /** For a URL that was made from a route's name. */
  name?: string;
  host?: string;
  /** It starts at the root of some host. Without that, a base that is not known stands ahead of it. */
  isRooted: boolean;
}

const OWN_HOST = new RegExp(
  `^(localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|[\\w-]+|.*${HOLE}.*|.*\\.(local|test|internal|localhost))$`,
);

const ENDS_IN_HOLE = new RegExp(`^[^${HOLE}]*\\w${HOLE}$`);

/** Undefined for a URL on another site. */
export function readUrl(text: string): Url | undefined {
  const [, name] = text.split(ROUTE_NAME_MARK);
  if (name !== undefined) return { segments: [], name, isRooted: true };
  if (/^(data|blob|file|about|mailto):/.test(text)) return undefined;
  const [, origin, rest = ''] = /^(?:(?:[\w+\0]+:)?\/\/([^/?#]*))?([^?#]*)/.exec(text) ?? [];
  const host = origin?.replace(/:.*/, '');
  if (host !== undefined && !OWN_HOST.test(host)) return undefined;
  const segments = rest.split('/').filter(Boolean);
  if (segments[0] === HOLE && !rest.startsWith('/')) segments.shift();
  // What is added to the end of a path without a slash is nearly always a query.
  const last = segments.at(-1);
  if (last && ENDS_IN_HOLE.test(last)) segments[segments.length - 1] = last.slice(0, -1);
  // `http://localhost:${port}${path}` has all of its path in the hole.
  const hasPath = rest.includes('/') || segments.length > 0;
  return {
    segments,
    host,
    isRooted: hasPath && (origin !== undefined || rest.startsWith('/') || rest.startsWith(HOLE)),
  };
}

/** Whether anything is known of its path. `/` is a path, and a lone hole is not. */
export const isReadable = ({ segments, name, isRooted }: Url): boolean =>
  name === undefined
    ? segments.some((segment) => /\w/.test(segment)) || (isRooted && segments.length === 0)
    : !name.includes(HOLE);

export interface Pattern {
  segments: string[];
  /** The position of the segment that takes all the rest, or -1. */
  rest: number;
  ignoresCase?: boolean;
}

export function patternOf(path: string, ignoresCase?: boolean): Pattern {
  const segments = path.split('/').filter(Boolean);
  return { segments, rest: segments.findIndex((segment) => segment.includes('*}')), ignoresCase };
}

/** How well a URL's segment fits a route's. A router prefers a word to a parameter, and so does this. */
const FIT = { word: 4, parameter: 3, value: 2, partOfWord: 1, anyWord: 0, none: -1 };

const PARAMETER = /\{[^}]*\}/g;

/** Whether a text has these parts in turn, from its start to its end, with anything between them. */
function hasParts(text: string, parts: readonly string[]): boolean {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const part of parts.slice(1, -1)) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return at <= text.length - last.length;
}

function segmentFit(given: string, wanted: string): number {
  if (given === wanted) return FIT.word;
  const hasParameter = wanted.includes('{');
  if (!given.includes(HOLE)) return hasParameter && hasParts(given, wanted.split(PARAMETER)) ? FIT.value : FIT.none;
  const spelled = hasParameter ? wanted.replace(PARAMETER, HOLE) : wanted;
  if (given === spelled) return given === HOLE ? FIT.parameter : FIT.word;
  if (spelled === HOLE) return FIT.value;
  if (given === HOLE) return FIT.anyWord;
  return hasParts(wanted, given.split(HOLE)) ? FIT.partOfWord : FIT.none;
}

export interface Fit {
  /** Higher is better. */
  score: number;
  /** How many of the route's own words the URL has. */
  words: number;
  /** Nothing that is not known had to be taken for a word of the route. */
  isSure: boolean;
}

export function fitOf(given: readonly string[], { segments, rest, ignoresCase }: Pattern): Fit | undefined {
  const length = rest < 0 ? segments.length : rest;
  if (rest < 0 ? given.length !== length : given.length < length) return undefined;
  const fit: Fit = { score: rest < 0 ? 1 : 0, words: 0, isSure: true };
  for (let at = length - 1; at >= 0; at--) {
    const [word, wanted] = [given[at] as string, segments[at] as string];
    const one = ignoresCase ? segmentFit(word.toLowerCase(), wanted.toLowerCase()) : segmentFit(word, wanted);
    if (one === FIT.none) return undefined;
    fit.score += one * 2;
    if (one === FIT.word || one === FIT.partOfWord) fit.words++;
    if (one <= FIT.partOfWord) fit.isSure = false;
  }
  return fit;
}
