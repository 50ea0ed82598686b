// Secrets in a Markdown table, under a heading such as "Password".
import type { Finding } from './finding.js';
import { barOfName } from './names.js';
import { type Bar, clears, stricter } from './values.js';

const RULE_LINE = /^[ \t|:-]+\r?$/;

/** Each cell's text, without the spaces, backticks and emphasis around it, and where that starts in the line. */
function cellsOf(line: string): { text: string; at: number }[] {
  let next = 0;
  return line.split('|').map((cell) => {
    const text = cell.trim().replace(/^(`|\*\*)(.+)\1$/, '$2');
    const at = next + cell.indexOf(text);
    next += cell.length + 1;
    return { text, at };
  });
}

export function* tabledSecrets(text: string): Generator<Finding> {
  if (!text.includes('|')) return;
  let columns: (Bar | undefined)[] = [];
  let previous = '';
  let offset = 0;
  for (const line of text.split('\n')) {
    if (!line.includes('|')) columns = [];
    else if (RULE_LINE.test(line)) columns = cellsOf(previous).map((heading) => barOfName(heading.text.slice(-100)));
    else if (columns.some(Boolean)) {
      for (const [column, { text: value, at }] of cellsOf(line).entries()) {
        const bar = columns[column];
        // A column of passwords may still say "none" or "ask Ann", and a table of features "supported".
        if (bar && clears(value.slice(0, 300), stricter(bar, 'mixed')))
          yield { start: offset + at, end: offset + at + value.length, looksLike: 'a password or key' };
      }
    }
    previous = line;
    offset += line.length + 1;
  }
}
