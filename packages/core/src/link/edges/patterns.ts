// The files that a glob in an import means.
import { globMatcher } from '../../files/globs.js';
import { folderOf, isInside } from '../../files/paths.js';
import type { ImportFact } from '../../model/facts.js';
import { parseRegExp } from '../../support/reg-exp.js';
import type { Linking } from '../linking.js';

/** Up to the last slash before a wildcard. An escaped character is none. */
const FIXED_AND_OPEN = /^((?:(?:[^*{?[\\(]|\\.|\((?![^/]*\|))*\/)?)(.*)$/s;

const below = (folder: string, path: string): string => path.slice(folder ? folder.length + 1 : 0);

/** Undefined if the glob starts with an alias that is not known. */
function split({ world, module }: Linking, glob: string): { folders: readonly string[]; open: string } | undefined {
  const [, escaped = '', open = ''] = FIXED_AND_OPEN.exec(glob) ?? [];
  const fixed = escaped.replace(/\\(.)/g, '$1');
  const { resolveFolder } = module.language;
  const folders = resolveFolder
    ? resolveFolder(fixed, module.path, world)
    : [world.join(fixed.startsWith('/') ? '' : folderOf(module.path), fixed)];
  return folders && { folders, open };
}

function excluder(linking: Linking, glob: string): (path: string) => boolean {
  // One that starts with `**` leaves files out wherever they are.
  const { folders = [], open = '' } = glob.startsWith('**')
    ? { folders: [''], open: glob }
    : (split(linking, glob) ?? {});
  const matches = globMatcher([open]);
  return (path) => folders.some((folder) => isInside(path, folder) && matches(below(folder, path)));
}

/** A filter is tested on each way of asking for the file: with its extension, without it, and by its folder. */
function filterOf(literal: string | undefined): (path: string) => boolean {
  const regExp = literal && parseRegExp(literal);
  if (!regExp) return () => true;
  return (path) =>
    [path, path.replace(/\.\w+$/, ''), path.replace(/\/index\.\w+$/, '')].some((one) => regExp.test(`./${one}`));
}

export function filesMatching(linking: Linking, { specifier, except = [], filter }: ImportFact): string[] | undefined {
  const start = split(linking, specifier);
  if (!start) return undefined;
  const { folders, open } = start;
  // A computed part may hold slashes.
  const matches = globMatcher([open, ...(/^\*.*\{,/.test(open) ? [`**/${open}`] : [])]);
  const passes = filterOf(filter);
  const excluders = except.map((glob) => excluder(linking, glob));
  return folders
    .flatMap((folder) =>
      linking.world.filesUnder(folder).filter((path) => [matches, passes].every((test) => test(below(folder, path)))),
    )
    .filter((path) => path !== linking.module.path && !excluders.some((excludes) => excludes(path)));
}
