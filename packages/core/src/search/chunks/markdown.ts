import type { Owner, Run } from './chunk.js';

const FENCE = /^ {0,3}(`{3,}|~{3,})/;
const HEADING = /^ {0,3}#{1,6}[ \t]+(\S.*)/;
const UNDERLINE = /^(={3,}|-{3,})\s*$/;
const MAX_TITLE_LENGTH = 80;

function titleAt(lines: readonly string[], index: number): string | undefined {
  const line = lines[index] ?? '';
  const isUnderlined = UNDERLINE.test(lines[index + 1] ?? '') && /^\w/.test(line) && !lines[index - 1]?.trim();
  const title = isUnderlined ? line : HEADING.exec(line)?.[1];
  return title?.slice(0, MAX_TITLE_LENGTH).replace(/[\s#]+$/, '');
}

/** Each heading with the text up to the next one. */
export function sectionRuns(lines: readonly string[]): Run[] {
  const runs: Run[] = [{ startLine: 1, endLine: lines.length }];
  let fence = '';
  lines.forEach((line, index) => {
    const marker = FENCE.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? '' : marker;
    const name = fence ? undefined : titleAt(lines, index);
    if (!name) return;
    const previous = runs.at(-1) as Run;
    previous.endLine = index;
    if (previous.owner) previous.owner.endLine = index;
    const range = { startLine: index + 1, endLine: lines.length };
    const owner: Owner = { name, kind: 'section', headLine: index + 1, ...range };
    runs.push({ ...range, owner });
  });
  return runs;
}
