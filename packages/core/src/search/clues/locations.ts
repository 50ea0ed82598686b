// The places that a report points at: by stack frames, paths and the names of modules.
import { extensionOf, nameOf } from '../../files/paths.js';
import { touchedFiles } from '../../index/delta.js';
import { keptUnless } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import { pushTo } from '../../support/collections.js';
import type { Frame } from '../../support/stack-frames.js';
import { type CorpusFile, corpusOf } from '../corpus.js';
import type { Report } from '../report/read.js';
import { type Marks, type Places, raise } from './marks.js';

/** A path that fits more files than this points at none. */
const MAX_FITS = 3;
const MAX_FRAMES = 200;
const PATH = /[\w@$.[\]/\\-]+/g;
const INSTALLED =
  /^.*\/(?:node_modules|site-packages|dist-packages|lib\/python[\d.]+|usr\/local\/go\/src|rustc\/\w+)\//i;
const FOLDER_FILE = /\/(?:__init__|index|mod)$/;

const withoutExtension = (path: string): string => path.slice(0, path.length - extensionOf(path).length);

/** By the last part of a path, without its extension: a trace may name the `.js` that was built from a `.ts`. */
const BY_LAST_PART = keptUnless(
  (delta) => touchedFiles(delta).size > 0,
  (snapshot) => {
    const known = new Map<string, { file: CorpusFile; parts: string[] }[]>();
    for (const file of corpusOf(snapshot).files) {
      const path = withoutExtension(file.entry.path);
      for (const form of new Set([path, path.replace(FOLDER_FILE, '')]))
        pushTo(known, nameOf(form), { file, parts: form.split('/').reverse() });
    }
    return known;
  },
);

const familyOf = (extension: string): string => extension.replace(/^\.[cm]?[jt]sx?$/, '.js');

/** The files whose paths end most like this one, which may come from another machine, a build or an installed copy. */
export function filesAt(snapshot: Snapshot, written: string, extension = extensionOf(written)): CorpusFile[] {
  const path = written.replace(INSTALLED, '');
  const parts = (extension ? withoutExtension(path) : path).split('/').filter((part) => !/^\.*$/.test(part));
  const fits = (snapshot.get(BY_LAST_PART).get(parts.reverse()[0] ?? '') ?? []).flatMap(({ file, parts: own }) => {
    if (extension && familyOf(extensionOf(file.entry.path)) !== familyOf(extension)) return [];
    let shared = 0;
    while (shared < parts.length && parts[shared] === own[shared]) shared++;
    // An installed file is the project's only if its package is. Elsewhere a name alone must be all of either path.
    const isBuilt = /^(?:dist|build|lib|out)$/.test(parts[shared] ?? '');
    const needed = path === written ? Math.min(2, parts.length, own.length) : Math.max(2, parts.length);
    return shared >= needed || (isBuilt && path === written) ? [{ file, shared }] : [];
  });
  const most = Math.max(...fits.map(({ shared }) => shared));
  const best = fits.filter(({ shared }) => shared === most).map(({ file }) => file);
  return best.length > MAX_FITS ? [] : best;
}

/** The function's name counts for more than its line, since the report may be of another version. */
function chunkOfFrame(snapshot: Snapshot, places: Places, { entry, first }: CorpusFile, { name, line }: Frame): number {
  const last = name?.split('.').at(-1);
  const [nearest] = snapshot.symbols
    .inFile(entry.id)
    .filter((symbol) => symbol.name.split('.').at(-1) === last)
    .map(({ startLine, endLine }) => ({ startLine, away: Math.max(0, startLine - line, line - endLine) }))
    .sort((a, b) => a.away - b.away);
  return places.chunkAt(entry.id, nearest?.away ? nearest.startLine : line) ?? first;
}

/** By chunk. The project's innermost file has 1, the next a half, and so on. */
export function markFrames(snapshot: Snapshot, places: Places, { frames }: Report): Marks {
  const marks: Marks = new Map();
  const depths = new Map<CorpusFile, number>();
  const distinct = new Map(frames.map((frame) => [`${frame.path}:${frame.line}`, frame]));
  for (const frame of [...distinct.values()].slice(0, MAX_FRAMES)) {
    const files = filesAt(snapshot, frame.path).filter(({ entry }) => !snapshot.isTest(entry));
    for (const file of files) {
      const isOuter = depths.has(file);
      if (!isOuter) depths.set(file, depths.size + 1);
      const strength = (isOuter ? 0.5 : 1) / (depths.get(file) ?? 1) / files.length;
      raise(marks, chunkOfFrame(snapshot, places, file, frame), strength);
    }
  }
  return marks;
}

/** `shop.cart.total` means the file of the longest start that is a module. */
function filesOfModule(snapshot: Snapshot, name: string): CorpusFile[] {
  const parts = name.split('.');
  for (let count = parts.length; count > 1; count--) {
    const files = filesAt(snapshot, parts.slice(0, count).join('/'), '').filter(({ entry }) =>
      entry.path.includes(`${parts[count - 2]}/`),
    );
    if (files.length > 0) return files;
  }
  return [];
}

/** By file: those whose path or module the text names. Each counts for less when there are many. */
export function markMentions(snapshot: Snapshot, { title, prose, code }: Report): Marks {
  const marks: Marks = new Map();
  for (const [lines, strength] of [[[title, ...prose], 1] as const, [code, 0.5] as const]) {
    for (const token of new Set(lines.join('\n').match(PATH))) {
      const word = token
        .replaceAll('\\', '/')
        .replace(/^\[|\.+$/g, '')
        .replace(/\]$/, '');
      if (!/.[./]./.test(word)) continue;
      const named = filesAt(snapshot, word);
      const files = named.length > 0 || word.includes('/') ? named : filesOfModule(snapshot, word);
      for (const { index } of files) raise(marks, index, strength / files.length);
    }
  }
  return marks;
}
