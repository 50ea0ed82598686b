// Code with line numbers.
import type { CodeChunk, PackedResult, ScoreParts } from '@cograph/core';
import { estimateTokens } from '@cograph/core/internal';

const RESULT_LINE_LENGTH = 240;
const CHUNK_LINE_LENGTH = 4000;
const CHUNK_TOKENS = 2000;
const CHUNK_FOOTER_TOKENS = 30;

/** On one line, without what a terminal would act on. */
export function plain(text: string, length = Number.POSITIVE_INFINITY): string {
  const shown = text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}… (line cut)` : text;
  return shown.replace(/(?!\t)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

function heading({ path, startLine, endLine, symbol, isPart }: CodeChunk): string {
  const place = endLine > startLine ? `${path}:${startLine}-${endLine}` : `${path}:${startLine}`;
  return `### ${plain(symbol ? `${place} ${isPart ? 'part of ' : ''}${symbol}` : place)}`;
}

/** Every line starts with its number, so no text can close the fence. */
function fenced(path: string, rows: string[]): string[] {
  return rows.length === 0 ? [] : [`\`\`\`${/\.(\w{1,10})$/.exec(path)?.[1] ?? ''}`, ...rows, '```'];
}

const numbered = (line: number, text: string, length: number): string => `${line}\t${plain(text, length)}`.trimEnd();

function explanation(score: number, { signals, standing, sameFile, ...parts }: ScoreParts): string[] {
  const sum = (values: Record<string, number>): string =>
    Object.entries(values)
      .filter(([, value]) => value > 0)
      .map(([name, value]) => `${name} ${value.toFixed(3)}`)
      .join(' + ');
  const total = sameFile < 1 ? `(${sum(parts)}) × sameFile ${sameFile.toFixed(2)}` : sum(parts);
  const marked = standing < 1 ? `, each after × ${standing.toFixed(2)} for its kind of file or lines` : '';
  return [`score ${score.toFixed(3)} = ${total}`, `relevance = ${sum(signals)}${marked}`];
}

export function resultText(result: PackedResult): string {
  const { lines, path, score, parts, detail, endLine, members } = result;
  const rows = lines.flatMap(({ line, text }, at) => {
    // Members stand past the chunk's end, and their numbers show the gaps.
    const isFollowed = line > endLine || (lines[at + 1]?.line ?? endLine + 1) === line + 1;
    return [numbered(line, text, RESULT_LINE_LENGTH), ...(isFollowed || detail === 'signature' ? [] : ['…'])];
  });
  const unlisted = members.length - lines.filter(({ line }) => line > endLine).length;
  if (unlisted > 0 && unlisted < members.length) rows.push(`… ${unlisted} more members`);
  const mark = detail === 'signature' || detail === 'excerpt' ? ` (${detail})` : '';
  return [heading(result) + mark, ...(parts ? explanation(score, parts) : []), ...fenced(path, rows)].join('\n');
}

/** An expanded chunk, or as much of it from `fromLine` on as the budget allows. */
export function chunkText(
  chunk: CodeChunk,
  options: { tokenBudget?: number; fromLine?: number; isLean?: boolean } = {},
): string {
  const { startLine, endLine } = chunk;
  const first = Math.max(startLine, options.fromLine ?? startLine);
  if (first > endLine) return `${heading(chunk)}\nIt ends at line ${endLine}.`;
  let left = (options.tokenBudget || CHUNK_TOKENS) - estimateTokens(heading(chunk)) - CHUNK_FOOTER_TOKENS;
  const rows: string[] = [];
  for (const text of chunk.text.split('\n').slice(first - startLine)) {
    const row = numbered(first + rows.length, text, Math.max(CHUNK_LINE_LENGTH, left * 3));
    left -= Buffer.byteLength(`${row}\n`) / 4;
    if (left < 0 && rows.length > 0) break;
    rows.push(row);
  }
  const next = first + rows.length;
  const how = options.isLean ? `offset=${next - startLine}` : `from_line ${next}, or a larger token_budget`;
  const rest = next > endLine ? [] : [`${endLine - next + 1} more lines: pass ${how}.`];
  return [heading(chunk), ...fenced(chunk.path, rows), ...rest].join('\n');
}
