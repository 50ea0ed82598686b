// The code that the page shows for a place: its line, and the rest of an import or a call that only begins there.
import type { Project, SourcePlace } from '@cograph/core';
import { maskSecrets } from '@cograph/core/internal';

const MAX_LINE_LENGTH = 200;
const MAX_LINES = 6;
/** How far a statement's end is looked for. */
const MAX_STATEMENT_LINES = 200;
/** A brace after anything else opens a body, which is no part of the step. */
const OPEN_NAMES = /^(import\b[^{]*|export( type)? ?|(pub\S* )?use [^{]*|(const|let|var) )\{[^}]*$/;
const OPEN_ARGUMENTS = /([([,`\\]|\(\{)$/;

const goesOn = (line: string): boolean => OPEN_NAMES.test(line.trim()) || OPEN_ARGUMENTS.test(line.trim());
const indentOf = (line: string): number => line.search(/\S/);

/** Indentation tells where it ends in any language, whatever brackets its strings hold. */
function statementOf([first = '', ...rest]: string[]): string {
  const indent = indentOf(first);
  const end = rest.findIndex((line) => line.trim() !== '' && indentOf(line) <= indent);
  const inner = end < 0 ? rest : rest.slice(0, end);
  const closer = rest[end] ?? '';
  const closes = indentOf(closer) === indent && /^\s*[)\]}`]/.test(closer);
  return [first, ...inner, ...(closes ? [closer] : [])].map((line) => line.slice(indent)).join('\n');
}

/** Masked before it is cut, since half a key would not be recognised. The last line stays: it names the module. */
function shown(code: string): string {
  const lines = maskSecrets(code)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 2), '  …', ...lines.slice(-1)] : lines;
  return kept.map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line)).join('\n');
}

/** By `path:line`. */
export async function excerpts(project: Project, places: SourcePlace[]): Promise<Record<string, string>> {
  const firsts = await project.sourceLines(places);
  const codes = new Map(places.map((place, at) => [place, firsts[at]?.trim() ?? '']));
  const open = places.filter((place) => goesOn(codes.get(place) ?? ''));
  const following = await project.sourceLines(
    open.flatMap(({ path, line }) =>
      Array.from({ length: MAX_STATEMENT_LINES }, (_, at) => ({ path, line: line + at })),
    ),
  );
  for (const [at, place] of open.entries()) {
    const lines = following.slice(at * MAX_STATEMENT_LINES, (at + 1) * MAX_STATEMENT_LINES);
    codes.set(place, statementOf(lines.map((line) => line ?? '')));
  }
  return Object.fromEntries(
    [...codes].flatMap(([{ path, line }, code]) => (code ? [[`${path}:${line}`, shown(code)]] : [])),
  );
}
