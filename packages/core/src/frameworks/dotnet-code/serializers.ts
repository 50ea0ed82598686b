// Serializers, mappers and views read every public property of an object, and call none of its methods.

import type { FrameworkFile } from '../../model/framework-file.js';
import { lastWord } from '../../support/names.js';
import { classesIn, publicMembersIn } from './types.js';

export const ONLY_READS =
  /^((Se|Dese)rialize(Object|Async|ToUtf8Bytes)?|\w+(As|From)JsonAsync|Ok|Created(At\w+)?|Accepted|Json|JsonResult|BadRequest|NotFound|Conflict|(Partial)?View|Entry)$/;

/** One that only holds a value is part of its class already. A class without any of those is seldom sent anywhere. */
export function readSerialized(file: FrameworkFile): void {
  const access = publicMembersIn(file);
  for (const type of classesIn(file)) {
    const own = file.symbols.filter(({ parent, name }) => parent === type.symbol && access[name]);
    if (!own.some(({ name }) => access[name] === 'settable')) continue;
    const withCode = file.members(type);
    for (const { name: symbol, kind, startLine: line } of own) {
      if (kind === 'property' && withCode.has(lastWord(symbol)))
        file.use({ from: type.symbol, line }, { path: file.path, symbol }, { isPossible: true });
    }
  }
}
