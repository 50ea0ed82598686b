// One call for several things, and the exact lines for a name.
import { CographError } from '@cograph/core';
import { occurrencesText } from '../text/occurrences.js';
import type { TextOptions } from '../text/page.js';
import { UNKNOWNS_TITLE } from '../text/unknowns.js';
import type { ToolContext } from '../tool.js';

const MOST_TARGETS = 8;

/** Answers each of `a, b, c`. One that fails costs only itself. */
export async function eachTarget(written: string, answer: (target: string) => Promise<string>): Promise<string> {
  const targets = written.split(/,\s+/);
  if (targets.length === 1) return answer(written);
  if (targets.length > MOST_TARGETS)
    throw new CographError('LIMIT_EXCEEDED', `Give at most ${MOST_TARGETS} targets, not ${targets.length}.`);
  const answers: string[] = [];
  for (const target of targets) {
    try {
      answers.push(await answer(target));
    } catch (error) {
      if (!(error instanceof CographError) || error.code === 'ABORTED') throw error;
      answers.push(error.message);
    }
  }
  // Answers have their lists between empty lines. A file that does not parse, say, would be named in each.
  const lists = answers.flatMap((text) => text.split('\n\n'));
  return lists.filter((text, at) => !text.startsWith(UNKNOWNS_TITLE) || lists.indexOf(text) === at).join('\n\n');
}

const SPELLED_AS_CODE = /^(?=.*(?:\w[_.-]\w|[a-z\d][A-Z]))[\w$.-]+$/;

/** What a query asks for to the letter: a phrase in quotes, or nothing but names such as `team_limit` and `findAll`. */
export function literalsOf(query: string): string[] {
  const phrase = /^"(".+"|[^"\n]*\S[^"\n]*)"$/.exec(query.trim().replaceAll('\\"', '"'))?.[1];
  const words = query.trim().split(/[\s,|]+/);
  if (phrase) return [phrase];
  return words.length <= MOST_TARGETS && words.every((word) => SPELLED_AS_CODE.test(word)) ? words : [];
}

/** Empty if no line has any of them. */
export async function exactLines(
  { project, call }: ToolContext,
  literals: readonly string[],
  { path, ...shown }: TextOptions & { path?: string } = {},
): Promise<string> {
  const answers: string[] = [];
  let total = 0;
  for (const literal of literals) {
    // Words on a screen are capitalised in one place and not in another.
    const ignoreCase = /\p{L} \p{L}/u.test(literal);
    const found = await (await project()).occurrences(literal, { path, ignoreCase, ...call });
    total += found.length;
    answers.push(occurrencesText(literal, found, { ...shown, ignoreCase }));
  }
  return total > 0 ? answers.join('\n\n') : '';
}
