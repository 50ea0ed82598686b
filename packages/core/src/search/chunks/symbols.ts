// Which symbol each line of a source file belongs to.
import type { PlacedSymbol } from '../../index/store/chunks.js';
import { isBlank, linesIn, type Owner, type Run } from './chunk.js';

/** Up to this size an interface, object or function stays in one piece. A class never does. */
const MAX_WHOLE_LINES = 40;
const COMMENT_OR_ATTRIBUTE = /^\s*(\/\/(?!!)|#(?!!)|--|@)/;
const ONLY_CLOSERS = /^[\s)\]};,]*$/;

/** Where the comments and attributes directly above a line begin. They never reach back to `floor`. */
function commentStart(lines: readonly string[], line: number, floor: number): number {
  let start = line;
  while (start - 1 > floor) {
    let above = start - 1;
    const text = lines[above - 1] ?? '';
    if (text.trimEnd().endsWith('*/')) {
      while (above > floor && !lines[above - 1]?.includes('/*')) above--;
      if (above === floor || !lines[above - 1]?.trimStart().startsWith('/*')) break;
    } else if (!COMMENT_OR_ATTRIBUTE.test(text)) break;
    start = above;
  }
  return start;
}

function standsAlone(symbol: PlacedSymbol, container: Owner | undefined): boolean {
  if (symbol.kind === 'extension') return false;
  if (!container) return true;
  if (symbol.kind === 'property' || symbol.startLine === container.headLine) return false;
  return container.kind === 'class' || container.endLine - container.headLine >= MAX_WHOLE_LINES;
}

/** Nesting is read from the lines, since in Go and Rust a method stands outside its type. */
function ownersByLine(lines: readonly string[], symbols: readonly PlacedSymbol[]): (Owner | undefined)[] {
  const byLine = new Array<Owner | undefined>(lines.length + 1).fill(undefined);
  const open: Owner[] = [];
  let lastEnd = 0;
  for (const symbol of symbols.toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)) {
    const { name, kind, startLine: headLine } = symbol;
    while ((open.at(-1)?.endLine ?? headLine) < headLine) lastEnd = open.pop()?.endLine ?? 0;
    const container = open.at(-1);
    if (!standsAlone(symbol, container)) continue;
    const startLine = commentStart(lines, headLine, Math.max(lastEnd, container?.headLine ?? 0));
    const owner = { name, kind, headLine, startLine, endLine: Math.min(symbol.endLine, lines.length) };
    byLine.fill(owner, startLine, owner.endLine + 1);
    open.push(owner);
  }
  return byLine;
}

export function symbolRuns(lines: readonly string[], symbols: readonly PlacedSymbol[]): Run[] {
  const byLine = ownersByLine(lines, symbols);
  const runs: Run[] = [];
  for (let startLine = 1, endLine = 1; startLine <= lines.length; startLine = ++endLine) {
    const owner = byLine[startLine];
    while (endLine < lines.length && byLine[endLine + 1] === owner) endLine++;
    const run = { startLine, endLine, owner };
    const own = linesIn(lines, run);
    if (own.every(isBlank)) continue;
    const previous = runs.at(-1);
    // The brace that closes a class is no chunk by itself.
    if (previous && own.every((line) => ONLY_CLOSERS.test(line))) previous.endLine = endLine;
    else runs.push(run);
  }
  return runs;
}
