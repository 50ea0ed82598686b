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
  const lines = once(() => (file.workspace.read(file.path) ?? '').split('\n'));
  return {
    before({ from, line }) {
      const start = file.symbols.find(({ name }) => name === from)?.startLine ?? 1;
      return lines()
        .slice(start - 1, line)
        .join('\n');
    },
    receiverName({ name, line }) {
      const pattern = new RegExp(`([\\w$]+)[?!]?\\s*\\.${escaped(name)}\\b(?=[^\\n]*$)`);
      const text = lines().slice(Math.max(0, line - 2), line);
      return pattern.exec(text.join('\n'))?.[1];
    },
    lineOfKey(key, line) {
      const pattern = new RegExp(`(?<![\\w$.])${escaped(key)}['"]?\\s*:`);
      return lines().findIndex((text, at) => at >= line - 1 && pattern.test(text)) + 1 || line;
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

/** Whether a text may change an object or a list after making it, so that its value shows only a part. */
export const mayMutate = (text: string): boolean => /(\.\w+|\])\s*[|?]*=[^=>]|\.push\(|Object\.assign\(/.test(text);
