// Files that a script, a config or a string names by their path.

import { folderOf, nameOf, stemOf } from '../../files/paths.js';
import { isCode, languageOf } from '../../frameworks/registry.js';
import { getOrCreate } from '../../support/collections.js';
import type { Survey } from './survey.js';
import type { Line } from './texts.js';

const PATH = /(?:(?<=['"`])#)?[\p{L}\p{N}_@~$+.\\/-]+/gu;
const BUILT = /^(dist|build|out|lib|src|@|~|)$/;
const CODE_EXTENSION = /^([cm]?[jt]sx?|vue|svelte|astro|py|go|java|kt|rs|cs)$/;

const MAX_GLOB = 200;

/** The globs in a text that pick out some files. They often mean the built files, so their start is dropped. */
export function globsIn(text: string): string[] {
  if (!text.includes('*')) return [];
  const words = text.split(/['"`\s=]+/).filter((word) => word.includes('*') && word.length <= MAX_GLOB);
  return words.flatMap((glob) => {
    const tail = glob
      .replace(/^.*\$\{[^}]*\}|^(\.*\/)+|^<rootDir>/, '')
      .replace(/^\/?((dist|build|out|lib|src)\/)?/, '')
      .replace(/\.[cm]?js$/, '.*');
    // With no word of its own beside the extension, it would take in every file.
    const isSpecific = /[a-z]{3}/i.test(tail.replace(/(\.\w+|\.?\{[^}]*\})$/, ''));
    return isSpecific && /[.}][^/]*$/.test(tail) ? `**/${tail}` : [];
  });
}

/** The name that a path would end in, and the folder before that. */
function namesOf(path: string): [name: string, folder: string] {
  const stem = path.replace(/\.\w+$/, '');
  const named = /\/(index|__init__|mod)$/.test(stem) ? folderOf(stem) : stem;
  return [nameOf(named), nameOf(folderOf(named))];
}

const MAKES_PATH = /dir|path|root|base|cwd|resolve|join|require|import|load|fork|worker/i;

function isPathOf(path: string, written: string, { path: from, text }: Line): boolean {
  const [name, folder] = namesOf(path);
  const parts = written.replaceAll('\\', '/');
  const at = parts.lastIndexOf(name);
  const [before, after] = [parts.slice(0, at), parts.slice(at + name.length)];
  if (at < 0 || /[^./]$/.test(before) || /^[^./]/.test(after)) return false;
  const holder = before.slice(0, -1).split(/[./]/).at(-1) ?? '';
  const isDotted = before.endsWith('.');
  // A dotted path may go on to a name inside the module.
  if (isDotted) return holder === folder && languageOf(path)?.semantics.modules.submodule !== undefined;
  const isFolder = name !== nameOf(path).replace(/\.\w+$/, '');
  const ending = isFolder ? after.replace(/^\/(index|__init__|mod)\b/, '') : after;
  const hasExtension = ending.startsWith('.') && CODE_EXTENSION.test(ending.slice(1));
  if (hasExtension) return holder === folder || BUILT.test(holder);
  // In code, `/users` is a URL, unless the line puts the path of a file together.
  if (before === '/' && isCode(from) && !MAKES_PATH.test(text.replace(written, ''))) return false;
  // `handler.main` and `worker:app` name a module beside the config.
  if (before === '') return !isCode(from) && !ending.includes('/') && folderOf(stemOf(path)) === folderOf(from);
  return (holder === folder || /^($|[#~$])/.test(holder)) && (ending === '' || !isCode(from)) && !ending.includes('/');
}

/** Returns the lines that name a file, apart from the imports that the graph has. */
export function pathFinder({ snapshot, texts }: Survey): (path: string) => Line[] {
  const imports = new Map<string, string[]>();
  const isImport = ({ path, text }: Line, written: string): boolean => {
    const file = snapshot.byPath.get(path);
    if (!file || !isCode(path) || file.skipped) return false;
    const read = (): string[] => snapshot.facts.imports(file.id).map(({ specifier }) => specifier);
    // A bracket, as in `app/(shop)/cart`, cuts what is written short.
    const isMeant = (one: string): boolean => one === written || (one.endsWith(written) && text.includes(one));
    return /^\s*(import|from|package)\s[^'"]*$/.test(text) || getOrCreate(imports, path, read).some(isMeant);
  };
  const isQuoted = ({ path, text }: Line, written: string): boolean =>
    !isCode(path) || /['"`]/.test(text.slice(0, text.lastIndexOf(written)));
  return (path) => {
    const [name] = namesOf(path);
    const names = (line: Line): boolean =>
      (line.text.match(PATH) ?? []).some(
        (written) => isPathOf(path, written, line) && isQuoted(line, written) && !isImport(line, written),
      );
    return texts.filesWith(name).flatMap((other) => (other === path ? [] : texts.linesWith(other, name).filter(names)));
  };
}
