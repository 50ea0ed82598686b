// The code to show for a line: that line, and the rest of an import or a call that only begins there.
import { maskSecrets } from '../support/secrets/detect.js';

const MAX_LINE_LENGTH = 200;
const MAX_LINES = 6;
/** How far a statement's end is looked for. */
export const MAX_STATEMENT_LINES = 200;
/** A brace after anything else opens a body, which is no part of the statement. */
const OPEN_NAMES = /^(import\b[^{]*|export( type)? ?|(pub\S* )?use [^{]*|(const|let|var) )\{[^}]*$/;
const OPEN_ARGUMENTS = /([([,`\\]|(\(|, )\{|<[A-Z][\w.]*)$/;

export const goesOn = (line: string): boolean => OPEN_NAMES.test(line.trim()) || OPEN_ARGUMENTS.test(line.trim());
const indentOf = (line: string): number => line.search(/\S/);

/** Indentation tells where it ends in any language, whatever brackets its strings hold. */
function statementOf([first = '', ...rest]: readonly string[]): string {
  if (!goesOn(first)) return first.trim();
  const indent = indentOf(first);
  const end = rest.findIndex((line) => line.trim() !== '' && indentOf(line) <= indent);
  const inner = end < 0 ? rest : rest.slice(0, end);
  const closer = rest[end] ?? '';
  const closes = indentOf(closer) === indent && /^\s*([)\]}`]|\/?>)/.test(closer);
  return [first, ...inner, ...(closes ? [closer] : [])].map((line) => line.slice(indent)).join('\n');
}

/**
 * Takes a file's lines from the one in question on. The text is masked before it is cut, since half a key would not be
 * recognised. The last line stays: it names the module.
 */
export function excerptOf(following: readonly string[]): string {
  const lines = maskSecrets(statementOf(following))
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 2), '  …', ...lines.slice(-1)] : lines;
  return kept.map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line)).join('\n');
}

/** One line, cut to the part around `text` if it is long. */
export function lineExcerpt(line: string, text: string): string {
  const masked = maskSecrets(line.trim());
  if (masked.length <= MAX_LINE_LENGTH) return masked;
  const start = Math.max(0, masked.indexOf(text) - MAX_LINE_LENGTH / 4);
  return `${start > 0 ? '…' : ''}${masked.slice(start, start + MAX_LINE_LENGTH)}…`;
}
