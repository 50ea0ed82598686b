// From a path as written to the file that the compiler would take.
import { nameOf, stemOf } from '../../../files/paths.js';
import type { Workspace } from '../../../model/language.js';

const APPENDED = ['.ts', '.tsx', '.d.ts', '.js', '.jsx'];
/** The compiler never adds these, but bundlers and `require` do. */
const APPENDED_BY_BUNDLERS = ['.mts', '.mjs', '.cts', '.cjs', '.json', '.vue', '.svelte'];
const PLATFORMS = ['.native', '.ios', '.android', '.web'];
const STANDS_FOR: Record<string, string[]> = {
  '.js': APPENDED,
  '.ts': APPENDED,
  '.tsx': ['.tsx', '.ts', '.d.ts', '.jsx', '.js'],
  '.mts': ['.mts', '.d.mts', '.mjs'],
  '.cts': ['.cts', '.d.cts', '.cjs'],
  '.jsx': ['.tsx', '.ts', '.d.ts', '.jsx', '.js'],
  '.mjs': ['.mts', '.d.mts', '.mjs'],
  '.cjs': ['.cts', '.d.cts', '.cjs'],
};

function firstVariant(workspace: Workspace, base: string, endings: string[], suffixes: string[]): string | undefined {
  const variants = workspace.variants(base);
  if (variants.length === 0) return undefined;
  for (const ending of endings) {
    for (const suffix of suffixes) if (variants.includes(base + suffix + ending)) return base + suffix + ending;
  }
  return undefined;
}

/** A stylesheet or a component: the compiler takes the declaration file beside it, where there is one. */
function probeAsset(workspace: Workspace, path: string): string | undefined {
  return [path.replace(/\.\w+$/, '.d$&.ts'), `${path}.d.ts`, path].find((candidate) => workspace.has(candidate));
}

export function probeFile(workspace: Workspace, path: string, suffixes = ['']): string | undefined {
  const written = /\.[cm]?[jt]sx?$/.exec(path)?.[0] ?? '';
  const substitutes = STANDS_FOR[written];
  return (
    (substitutes && firstVariant(workspace, path.slice(0, -written.length), substitutes, suffixes)) ??
    (written || !nameOf(path).includes('.') ? undefined : probeAsset(workspace, path)) ??
    firstVariant(workspace, path, APPENDED, suffixes)
  );
}

export function probeLoosely(workspace: Workspace, path: string): string | undefined {
  return (
    firstVariant(workspace, path, APPENDED_BY_BUNDLERS, ['']) ?? firstVariant(workspace, path, APPENDED, PLATFORMS)
  );
}

/** The files that run in this one's place: the JavaScript beside a declaration file, a platform's own version. */
export function companionsOf(workspace: Workspace, path: string): string[] {
  const variants = workspace.variants(path);
  if (variants.length < 2) return [];
  const declared = /^(.*)\.d(\.\w+)?\.[cm]?ts$/.exec(path)?.slice(1).join('');
  const stem = stemOf(path);
  return variants.filter((other) => {
    const base = other.replace(/\.[cm]?[jt]sx?$/, '');
    return other !== path && (base === declared || PLATFORMS.includes(base.slice(stem.length)));
  });
}

/** The entry of `patterns` that fits a specifier best, by the compiler's and Node's rule: exact, else longest prefix. */
export function matchPattern(
  patterns: readonly string[],
  specifier: string,
): { key: string; star: string } | undefined {
  let best: { key: string; star: string } | undefined;
  for (const key of patterns) {
    if (key === specifier) return { key, star: '' };
    const at = key.indexOf('*');
    const tail = key.slice(at + 1);
    const fits = at >= 0 && specifier.length >= key.length - 1 && specifier.startsWith(key.slice(0, at));
    if (!fits || !specifier.endsWith(tail)) continue;
    const bestAt = best?.key.indexOf('*') ?? -1;
    if (at > bestAt || (at === bestAt && key.length > (best?.key.length ?? 0))) {
      best = { key, star: specifier.slice(at, specifier.length - tail.length) };
    }
  }
  return best;
}

export const fillPattern = (pattern: string, star: string): string => pattern.split('*').join(star);
