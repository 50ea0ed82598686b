// What only the text shows, since values carry neither assignments to members nor the names of local variables.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { once } from '../../support/lazy.js';

export interface Source {
  /** The text of a call's symbol, down to the end of the call's line. */
  before(call: Call): string;
  /** `user` for `state.user?.save()`. */
  receiverName(call: Call): string | undefined;
  /** The first line from `line` on that declares a key, or else `line`. */
  lineOfKey(key: string, line: number): number;
}

export const escaped = (name: string): string => name.replace(/\W/g, '\\$&');

export function sourceOf(file: FrameworkFile): Source {
  const text = once(() => file.workspace.read(file.path) ?? '');
  const lines = once(() => text().split('\n'));
  const starts = once(() => {
    const offsets = [0];
    for (const { length } of lines()) offsets.push((offsets.at(-1) as number) + length + 1);
    return offsets;
  });
  const between = (first: number, last: number): string =>
    text().slice(starts()[first - 1] ?? text().length, (starts()[last] ?? text().length + 1) - 1);
  return {
    before: ({ from, line }) => between(file.symbols.find(({ name }) => name === from)?.startLine ?? 1, line),
    receiverName({ name, line }) {
      const pattern = new RegExp(`(?<![\\w$])([\\w$]+)[?!]?\\s*\\.${escaped(name)}\\b(?=[^\\n]*$)`);
      return pattern.exec(between(Math.max(1, line - 1), line))?.[1];
    },
    lineOfKey(key, line) {
      const pattern = new RegExp(`(?<![\\w$.])${escaped(key)}['"]?\\s*:`);
      return lines().findIndex((one, at) => at >= line - 1 && pattern.test(one)) + 1 || line;
    },
  };
}

/** The members of the variables that `holder` matches, where a text assigns to them. */
export function assignedIn(text: string, holder: string): string[] {
  const pattern = new RegExp(
    `(?<![\\w$])(?:${holder})(?:\\.(\\w+)|\\[['"](\\w+)['"]\\])\\s*(?:[-+|&?]*=[^=>]|\\+\\+|--)`,
    'g',
  );
  return [...text.matchAll(pattern)].map(([, name, quoted]) => name ?? quoted ?? '');
}

/** The same for the variables that are called like a filter. Few texts have one, and the first test is far quicker. */
export const assignedToFilters = (text: string): string[] =>
  /here\w*[.[]/.test(text) ? assignedIn(text, '\\w*[wW]here\\w*') : [];

/** Whether a text may change an object or a list after making it, so that its value shows only a part. */
export const mayMutate = (text: string): boolean => /(\.\w+|\])\s*[|?]*=[^=>]|\.push\(|Object\.assign\(/.test(text);
