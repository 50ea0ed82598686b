// Cuts a long run of lines into windows.
import { hash32 } from '../../support/hash.js';
import { isBlank, type Run } from './chunk.js';

const MAX_LINES = 60;
const MAX_CHARACTERS = 3000;

/** Lower is better: the start of a paragraph, little indented. Ties go by the text, so edits elsewhere move few cuts. */
function costOfCut(lines: readonly string[], line: number): number {
  const text = lines[line - 1] ?? '';
  const indent = text.search(/\S/);
  if (indent < 0) return Number.POSITIVE_INFINITY;
  const isCloser = ')]}'.includes(text.charAt(indent));
  return (isBlank(lines[line - 2]) ? 0 : 100) + (isCloser ? 100 : 0) + indent + (hash32(text) >>> 0) / 2 ** 32;
}

/** The first line of the window after the one that starts here. */
function nextStart(lines: readonly string[], start: number, end: number): number {
  let limit = start + 1;
  for (let size = lines[start - 1]?.length ?? 0; limit <= end && limit - start < MAX_LINES; limit++) {
    size += lines[limit - 1]?.length ?? 0;
    if (size > MAX_CHARACTERS) break;
  }
  if (limit > end) return limit;
  const margin = Math.ceil((limit - start) / 3);
  let best = { line: limit, cost: Number.POSITIVE_INFINITY };
  for (let line = start + margin; line <= Math.min(limit, end - margin + 1); line++) {
    const cost = costOfCut(lines, line);
    if (cost < best.cost) best = { line, cost };
  }
  return best.line;
}

/** No window starts or ends with a blank line. */
export function windowsOf(lines: readonly string[], run: Run): Run[] {
  const windows: Run[] = [];
  for (let startLine = run.startLine; startLine <= run.endLine; ) {
    if (isBlank(lines[startLine - 1])) {
      startLine++;
      continue;
    }
    const next = nextStart(lines, startLine, run.endLine);
    let endLine = next - 1;
    while (isBlank(lines[endLine - 1])) endLine--;
    windows.push({ startLine, endLine, owner: run.owner });
    startLine = next;
  }
  return windows;
}
