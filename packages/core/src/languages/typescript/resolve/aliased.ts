// Weighs what the configs of bundlers and test runners make of a specifier against what it means without them.
import { nameOf, stemOf } from '../../../files/paths.js';
import type { Resolution } from '../../../model/language.js';
import { ANY_FILE } from '../../../model/unknowns.js';
import { type Match, matchesByLevel, openConfigAbove, pathsOf } from './alias-matches.js';
import { COMPUTED, isComputed } from './alias-rules.js';
import { isLocked } from './packages.js';
import { found, type Importer, probePath, RELATIVE, resolveStandard } from './standard.js';

/** An alias may name another, as `'@ui': '@/components'` does. */
const MAX_HOPS = 2;

/** It names a file, a built-in module or a declared package. */
export function isReal(resolution: Resolution): boolean {
  return resolution.kind === 'files' || (resolution.kind === 'external' && !resolution.undeclared);
}

function resolveTarget(importer: Importer, match: Match, target: string, hops: number): Resolution | undefined {
  const { workspace, folder } = importer;
  const installed = /\bnode_modules\/((?:@[^/]+\/)?[^/]+)/.exec(target)?.[1];
  if (installed) return { kind: 'external', name: installed };
  if (target.includes(COMPUTED)) return undefined;
  const isBare = !RELATIVE.test(target) && !target.startsWith('<');
  const named = isBare ? resolveAliased(importer, target, hops + 1) : undefined;
  if (named && isReal(named)) return named;
  for (const path of pathsOf(workspace, folder, match, target)) {
    const file = found(workspace, probePath(importer, path));
    if (file) return file;
  }
  return undefined;
}

function applies({ list, standing, isFixed }: Match, standard: Resolution): boolean {
  if (!isReal(standard)) return true;
  if (list.isFallback || standing === 'aside') return false;
  // A package's own `@/x` is not the `@/x` of the app at the top of the monorepo.
  return standing === 'own' || isFixed || standard.kind === 'external';
}

/** A bundler's alias comes before a test runner's, and a folder's other name before a mock. */
const rankOf = ({ list, isFixed }: Match): number =>
  (list.isFallback ? 4 : 0) + (list.isForTests ? (isFixed ? 2 : 1) : 0);

interface Answer {
  match: Match;
  resolution: Resolution;
}

function answersOf(importer: Importer, matches: Match[], hops: number): Answer[] {
  const answers: Answer[] = [];
  for (const match of matches.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    for (const target of match.rewritten) {
      if (match.list.isFallback && answers.some((earlier) => !(earlier.match.isFixed && earlier.match.list.isForTests)))
        break;
      const resolution = resolveTarget(importer, match, target, hops);
      if (resolution) answers.push({ match, resolution });
    }
  }
  return answers;
}

/**
 * A file that the compiler finds has the types, so it stays. A package gives way only to a file that the app's own bundler
 * puts in its place. Node's modules stay, since the same package may hold a server that is not bundled.
 */
function replaces({ match: { standing, list, isStub }, resolution }: Answer, standard: Resolution): boolean {
  if (isStub || !isReal(standard)) return !isStub;
  const isPackage = standard.kind === 'external' && !standard.name.startsWith('node:');
  return isPackage && resolution.kind === 'files' && standing === 'own' && !list.isForTests;
}

const isComputedAlias = ({ rewritten, isStub }: Match): boolean => !isStub && rewritten.some(isComputed);

/** Says which config may know better than we do, and which files an unresolved specifier may then mean. */
function doubtOf({ workspace, folder }: Importer, specifier: string, matches: Match[]): Resolution['doubt'] {
  const computed = matches.find(isComputedAlias);
  const config = computed?.list.config ?? (RELATIVE.test(specifier) ? undefined : openConfigAbove(workspace, folder));
  if (config === undefined) return undefined;
  const path = computed?.rewritten.find(isComputed) ?? (specifier.includes('/') ? specifier : COMPUTED);
  const name = nameOf(path.replace(/\/(index(\.\w+)?)?$/, ''));
  return {
    cause: `${computed ? 'is' : 'may be'} an alias that ${config} computes`,
    hint: name.includes(COMPUTED) ? ANY_FILE : stemOf(name),
  };
}

/** A name that nothing explains may still be a dependency's dependency, unless a config has a rule for it. */
function withDoubt(importer: Importer, specifier: string, resolution: Resolution, matches: Match[]): Resolution {
  if (isReal(resolution)) return resolution;
  const isClaimed = matches.some(isComputedAlias);
  const isName = resolution.kind === 'external' && specifier === resolution.name;
  if (isName && !isClaimed && isLocked(importer.workspace, importer.folder, specifier))
    return { ...resolution, undeclared: false };
  return { ...resolution, doubt: doubtOf(importer, specifier, matches) };
}

/** Every other file that some config puts in the module's place is a companion, so no edge is lost to a mock. */
export function resolveAliased(importer: Importer, specifier: string, hops = 0): Resolution {
  const standard = resolveStandard(importer, specifier);
  if (hops >= MAX_HOPS) return standard;
  const tried: Match[] = [];
  const answers: Answer[] = [];
  for (const level of matchesByLevel(importer.workspace, importer.folder, specifier)) {
    const matches = level.filter((match) => applies(match, standard));
    tried.push(...matches);
    answers.push(...answersOf(importer, matches, hops));
    if (matches.some(isComputedAlias) || answers.some(({ match }) => !match.isStub)) break;
  }
  const main = answers.find((answer) => replaces(answer, standard))?.resolution ?? standard;
  const filesOf = (one: Resolution): readonly string[] => (one.kind === 'files' ? one.files : []);
  const companions = new Set(
    [main, ...answers.map(({ resolution }) => resolution)].flatMap((one) => [
      ...filesOf(one),
      ...(one.companions ?? []),
    ]),
  );
  for (const path of filesOf(main)) companions.delete(path);
  return withDoubt(importer, specifier, { ...main, companions: [...companions] }, tried);
}
