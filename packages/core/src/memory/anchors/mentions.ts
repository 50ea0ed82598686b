import { posix } from 'node:path';
import type { Entity } from '../../api/types/knowledge.js';
import type { Place } from '../../api/types/notes.js';
import { pushTo } from '../../support/collections.js';
import { isGeneratedName, kindOf } from '../records/naming.js';
import type { CodeAccess } from './code.js';

const MAX_MENTIONS = 200;
const MAX_MENTION_LENGTH = 300;

/** A run of the characters of paths and identifiers, with the backtick before it and the brackets after it. */
const TOKEN = /(`?)([\p{Script=Latin}\d_$@./\\#[\]+-]+)(\(\)|`)?/gu;
const QUOTED_PATH = /`([^`\n]{1,300}\.\w{1,8})`/g;
const IDENTIFIER = /^[A-Za-z_$][\w$]*(?:\.#?[A-Za-z_$][\w$]*)*$/;
const CODE_SHAPE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|\w_[A-Za-z]|\w\.\w\w/;
const PATH_SHAPE = /\w\/.|[\w\]]\.[A-Za-z]\w{0,7}(?:#|$)/;

function withoutPunctuation(token: string): string {
  const bare = token.replaceAll('\\', '/').replace(/^(?:\.\/|[+-])+/, '');
  return (/^\[(.*)\]\.?$/.exec(bare)?.[1] ?? bare).replace(/[./#+-]+$/, '');
}

/** The words of a text that look like a path or like code. Ordinary words never do. */
export function mentionsIn(text: string): string[] {
  const mentions = [...text.matchAll(QUOTED_PATH)].flatMap(([, path]) => path ?? []);
  for (const [, opening, token = '', closing] of text.matchAll(TOKEN)) {
    if (token.length > MAX_MENTION_LENGTH) continue;
    const word = withoutPunctuation(token);
    const isMarked = closing === '()' || (opening === '`' && closing === '`');
    if (PATH_SHAPE.test(word) || (IDENTIFIER.test(word) && (isMarked || CODE_SHAPE.test(word)))) mentions.push(word);
  }
  return mentions;
}

export function mentionsOf({ name, entityType, description, observations }: Entity): string[] {
  if (kindOf(entityType) === 'checkpoint') return [];
  const texts = [
    isGeneratedName(name) ? '' : name,
    description,
    ...observations.flatMap(({ text, source }) => [text, source]),
  ];
  return [...new Set(mentionsIn(texts.filter(Boolean).join('\n')))].slice(0, MAX_MENTIONS);
}

/** Finds the one indexed file that a path means, though it may be absolute, from another machine, or only the end of one. */
export function fileFinder(code: CodeAccess): (path: string) => string | undefined {
  let byName: Map<string, string[]> | undefined;
  return (path) => {
    if (code.unit(path, null)) return path;
    if (/(?:^|\/)(?:node_modules|site-packages)\//.test(path) || path.startsWith('//')) return undefined;
    if (!byName) {
      byName = new Map();
      for (const known of code.paths()) pushTo(byName, posix.basename(known), known);
    }
    const candidates = byName.get(posix.basename(path)) ?? [];
    if (/^(?:[A-Za-z]:)?\//.test(path)) {
      return candidates.filter((known) => path.endsWith(`/${known}`)).sort((a, b) => b.length - a.length)[0];
    }
    const ending = candidates.filter((known) => known.endsWith(`/${path}`));
    return ending.length === 1 ? ending[0] : undefined;
  };
}

/** The one place that a mention means, from the project's root. */
export function placeOfMention(
  code: CodeAccess,
  findFile: (path: string) => string | undefined,
  mention: string,
): Place | undefined {
  const [file = '', symbol] = mention.split('#');
  const path = PATH_SHAPE.test(file) ? findFile(file) : undefined;
  if (path) return { path, symbol: symbol && code.unit(path, symbol) ? symbol : null };
  const [unit, other] = IDENTIFIER.test(mention) ? code.named(mention) : [];
  return unit && !other ? { path: unit.path, symbol: unit.symbol } : undefined;
}
