// The paths and globs in configs. An absolute one starts with `ROOT`, since patterns are matched against whole paths.
import { globMatcher } from '../../files/globs.js';
import { folderOf, joinPath, relativeTo } from '../../files/paths.js';
import { COMPUTED, CWD, ROOT } from '../../languages/typescript/resolve/alias-rules.js';
import { probeFile, probeLoosely } from '../../languages/typescript/resolve/probe.js';
import type { Workspace } from '../../model/language.js';
import { once } from '../../support/lazy.js';
import { fileImported } from './configs.js';
import { isScript, isTestFile } from './files.js';

export type Matcher = (path: string) => boolean;

/** Where the paths of a config start. */
export interface Place {
  base: string;
  /** The folder that the runner is started in. */
  cwd: string;
}

export const absolute = (path: string): string => joinPath(ROOT, path);
export const hasHole = (text: string): boolean => text.includes(COMPUTED);
export const escapeGlob = (text: string): string => text.replace(/[()[\]{}*?!|]/g, '\\$&');

/** From the project's root. */
export function pathAt(text: string, { base, cwd }: Place): string {
  const [, marker, rest = ''] = /^(<\w+>)?(.*)$/s.exec(text) ?? [];
  return joinPath(marker === ROOT ? '' : marker === CWD ? cwd : base, rest);
}

/** Globs with holes match nothing. */
export function globsAt(globs: readonly string[], { base, cwd }: Place): Matcher {
  const place = { base: escapeGlob(base), cwd: escapeGlob(cwd) };
  // `__dirname` has put the folder's name into the glob as it is.
  const escaped = (glob: string): string => glob.replace(`${absolute(base)}/`, () => `${absolute(place.base)}/`);
  const anchored = (glob: string): string =>
    glob.startsWith('!') ? `!${anchored(glob.slice(1))}` : absolute(pathAt(escaped(glob), place));
  const matcher = once(() => globMatcher(globs.filter((glob) => !hasHole(glob)).map(anchored)));
  return (path) => matcher()(path ? `${ROOT}/${path}` : ROOT);
}

/** The files and folders that globs match, of those that hold one of the project's files. */
export function expand(workspace: Workspace, globs: readonly string[], place: Place): string[] {
  const literal = globs.filter((glob) => !/[*?{]|^!/.test(glob) && !hasHole(glob)).map((glob) => pathAt(glob, place));
  if (literal.length === globs.length) return literal;
  const tops = globs.map((glob) => folderOf(pathAt(`${glob.replace(/^!|[*?{].*/gs, '')}x`, place)));
  const files = [...new Set(tops)].flatMap((top) => workspace.filesUnder(top));
  const paths = new Set(files);
  for (const file of files) for (let at = folderOf(file); at && !paths.has(at); at = folderOf(at)) paths.add(at);
  return [...new Set([...literal, ...[...paths].filter(globsAt(globs, place))])].sort();
}

/** The project's file that a setting names as a module, with or without its extension, or by a package's name. */
export function moduleAt(workspace: Workspace, text: string, place: Place): string | undefined {
  if (hasHole(text)) return undefined;
  const path = pathAt(text, place);
  if (workspace.has(path)) return path;
  const file = probeFile(workspace, path) ?? probeLoosely(workspace, path) ?? probeFile(workspace, `${path}/index`);
  const name = text.replace(`${CWD}/node_modules/`, '');
  return file ?? (/^[\w@]/.test(name) ? fileImported(workspace, name, joinPath(place.base, 'x')) : undefined);
}

const SUPPORTS_TESTS = /(^|\/)_*(tests?|specs?|testing|e2e)_*\/|set-?up|teardown/i;

/** The files that a path with holes may mean. If even its end is unknown, all that look as if they served tests. */
export function candidatesFor(workspace: Workspace, text: string, folder: string): string[] {
  const end = text.slice(text.lastIndexOf(COMPUTED) + COMPUTED.length).replace(/\.[cm]?[jt]sx?$/, '');
  const fits = (path: string): boolean =>
    end ? path.replace(/\.\w+$/, '').endsWith(end) : SUPPORTS_TESTS.test(relativeTo(folder, path));
  return workspace.filesUnder(folder).filter((path) => isScript(path) && !isTestFile(path) && fits(path));
}
