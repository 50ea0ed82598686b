// Ties the functions of a script, as a runner compiled it, to the lines of the file that it came from.

import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readProjectText, readTextIfPresent } from '../../files/read.js';
import type { Job } from '../../model/runner.js';

/** A function's offsets in the compiled text, and V8's name for it. */
export type Span = [start: number, end: number, name: string];

/** As `collector.cjs` keeps it. */
export interface Script {
  text: string;
  /** Its source map, if the runner kept that apart. */
  map?: string;
  /** Entered or not. */
  functions: Span[];
}

export interface Origin {
  /** The line of a function's head, or undefined for one that a compiler made up. Missing if lines cannot be trusted. */
  lineOf?(span: Span): number | undefined;
  /** Other files of which the script is a built copy. */
  copies: string[];
}

/** What Vitest and Jest 29 put before a module's first line, unknown to its source map. */
const WRAPPER = /^(?:'use strict';async \([^)]*\)=>\{\{|\(\{"Object\.<anonymous>":function\([^)]*\)\{)/;
const MAP_COMMENT = '//# sourceMappingURL=';
/** V8's own functions for a class's fields, whose span holds the methods between those too. */
const INITIALIZER = /^<\w+>$/;
const KEYWORDS = /^(?:async\s+)?function\b[\s*]*/;
const PLAIN_GETTER = /^(?:get [\w$]+|function) ?\(\) ?\{\s*return [\w$.]+;\s*\}$/;
const EXPORTS = /^(?:_export|Object\.defineProperty)\(exports,/;

function mapOf(file: string, { text, map }: Script): SourceMapPayload | undefined {
  const at = text.lastIndexOf(MAP_COMMENT);
  const url = at === -1 ? '' : (/^\S*/.exec(text.slice(at + MAP_COMMENT.length))?.[0] ?? '');
  const json = url.startsWith('data:')
    ? Buffer.from(url.slice(url.indexOf(',') + 1), 'base64').toString()
    : (map ?? (url.endsWith('.map') ? readTextIfPresent(resolve(dirname(file), url)) : undefined));
  try {
    const payload = json ? JSON.parse(json) : undefined;
    return Array.isArray(payload?.sources) && typeof payload.mappings === 'string' ? payload : undefined;
  } catch (error) {
    // The comment may be only a part of some string.
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function sourcesOf(root: string, file: string, map: SourceMapPayload): string[] {
  return map.sources.filter(Boolean).map((source) => {
    const path = source.startsWith('file:///') ? fileURLToPath(source) : join(map.sourceRoot ?? '', source);
    return relative(root, resolve(dirname(file), path.replace(/\?[^/]*$/, ''))).replaceAll(sep, '/');
  });
}

/** Both count from zero. */
type Locate = (offset: number) => [line: number, column: number];

function locator(lines: string[], firstOffset: number): Locate {
  let next = firstOffset;
  const starts = lines.map(({ length }) => {
    next += length + 1;
    return next - length - 1;
  });
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low, offset - (starts[low] as number)];
  };
}

/** Only a mapping inside the function counts: the nearest one before a made-up function is its neighbour's. */
function firstMappedLine(map: SourceMap, locate: Locate, start: number, end: number): number | undefined {
  const [line, column] = locate(start);
  const entryAt = (offset: number): Partial<SourceMapping> | undefined => {
    const entry: Partial<SourceMapping> = map.findEntry(...locate(offset));
    const { generatedLine = -1, generatedColumn = 0 } = entry;
    return generatedLine > line || (generatedLine === line && generatedColumn >= column) ? entry : undefined;
  };
  if (!entryAt(end - 1)) return undefined;
  for (let offset = start; offset < end; offset++) {
    const originalLine = entryAt(offset)?.originalLine;
    if (originalLine !== undefined) return originalLine + 1;
  }
  return undefined;
}

/** Compilers map these to a function that they do not run: SWC's getter of an export, and Babel's `function () {…}()`. */
function isScaffold(text: string, [start, end, name]: Span): boolean {
  if (name === '' && text.startsWith('()', end)) return true;
  if (!PLAIN_GETTER.test(text.slice(start, end))) return false;
  let line = text.lastIndexOf('\n', start);
  while (line > 0 && text[line + 1] === ' ') line = text.lastIndexOf('\n', line - 1);
  return EXPORTS.test(text.slice(line + 1, start));
}

/** A transform that gives no map of its own moves lines unnoticed. Then functions are not where their names are. */
function namesAgree(job: Job, path: string, source: string[], functions: Span[], lineOf: Required<Origin>['lineOf']) {
  const symbols = job.project.symbolsOf(path).filter(({ kind }) => kind === 'function' || kind === 'method');
  const lastPart = (name: string): string => name.split(/[. ]/).at(-1) as string;
  return [...new Set(symbols.map(({ name }) => lastPart(name)))].every((name) => {
    const namesakes = symbols.filter((symbol) => lastPart(symbol.name) === name);
    const lines = functions.filter((span) => span[2].endsWith(name) && lastPart(span[2]) === name).map(lineOf);
    const isAtHome = (line = 0): boolean =>
      namesakes.some(({ startLine, endLine }) => startLine <= line && line <= endLine) ||
      Boolean(source[line - 1]?.includes(name));
    return lines.length === 0 || lines.some(isAtHome);
  });
}

export function originOf(job: Job, path: string, script: Script): Origin {
  const file = join(job.root, path);
  const payload = mapOf(file, script);
  const sources = payload ? sourcesOf(job.root, file, payload) : [];
  const copies = sources.filter((other) => other !== path && job.project.has(other));
  const source = job.project.has(path) ? readProjectText(job.root, path)?.split('\n') : undefined;
  if (!source) return { copies };

  const skipped = WRAPPER.exec(script.text)?.[0].length ?? 0;
  const compiled = script.text.slice(skipped).split('\n');
  const locate = locator(compiled, skipped);
  const isOwn = ([start, end, name]: Span): boolean =>
    start >= skipped && end - start < script.text.length && !INITIALIZER.test(name);
  const isUnchanged = source.every((line, index) => line.startsWith('#!') || line.trim() === compiled[index]?.trim());
  if (isUnchanged) return { copies, lineOf: (span) => (isOwn(span) ? locate(span[0])[0] + 1 : undefined) };

  const isMapped = sources.length > 0 && sources.every((other) => basename(other) === basename(path));
  if (!payload?.mappings || !isMapped || copies.length > 0) return { copies };
  const map = new SourceMap(payload);
  const lineOf = (span: Span): number | undefined => {
    if (!isOwn(span) || isScaffold(script.text, span)) return undefined;
    const [start, end] = span;
    // Babel may map the keyword of a function that it rewrote to the statement before.
    const head = start + (KEYWORDS.exec(script.text.slice(start, end))?.[0].length ?? 0);
    return firstMappedLine(map, locate, head, end) ?? firstMappedLine(map, locate, start, end);
  };
  const written = script.functions.filter((span) => !isScaffold(script.text, span));
  return namesAgree(job, path, source, written, lineOf) ? { copies, lineOf } : { copies };
}
