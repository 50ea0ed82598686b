// The project's words inside Markdown: they show as written, link nowhere and notify nobody. A comment is public,
// so no secret shows.
import { maskSecrets } from '@cograph/core/internal';

const WORD_JOINER = '\u2060';

function oneLine(given: string, length: number): string {
  const text = maskSecrets(given);
  const letters = [
    ...text
      .slice(0, length * 4)
      .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
      .trim(),
  ];
  const isCut = letters.length > length || text.length > length * 4;
  return letters.slice(0, length).join('') + (isCut ? '…' : '');
}

export function code(text: string): string {
  const line = oneLine(text, 200) || ' ';
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** GitHub finds mentions, issue numbers and addresses after it has read the Markdown, so an escape cannot stop those. */
export function prose(text: string, length = 300): string {
  return oneLine(text, length)
    .replace(/[\\`*_[\]<>&~|$#!]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, '\\$&')
    .replace(/[@#]|:(?=[\w/+-])|\bwww(?=\.)|\bGH(?=-\d)/gi, `$&${WORD_JOINER}`);
}
