// From a name to the files that declare it. A type is found by its namespace, so no file has to lie in a certain place.
import { nameOf } from '../../files/paths.js';
import type { Resolution, Workspace } from '../../model/language.js';
import { firstDefined } from '../../support/collections.js';
import { projectsOf, usingsOf, withReferences } from './projects.js';

/** What a file provides under a `nameKey`, as JSON. */
export interface Provided {
  /** Absent for what a `global using` brings, which holds everywhere in its own project. */
  namespace?: string;
  /** The full name of an extension method's class. */
  holder?: string;
  isPublic?: boolean;
  isPartial?: boolean;
}

/** `variant` is a type's number of type parameters, or `extension` for an extension method. */
export const nameKey = (name: string, variant: string): string => `c# ${variant} ${name}`;
export const namespaceKey = (namespace: string): string => `c# namespace ${namespace}`;
/** Under both, a file provides each namespace that it opens. */
export const usingsKey = (path: string, inNamespace: string): string => `c# usings ${path} ${inNamespace}`;
export const GLOBAL_USINGS = 'c# global usings';

/** After `@`, a scope has a digest of the file's usings. Any other specifier is a namespace, and has no space. */
export const scopedName = (scope: string, name: string, variant: string): string =>
  `${scope.replace(/@.*/, '')} ${name} ${variant}`;
export const partsOfType = (namespace: string, name: string, variant: string): string =>
  `${scopedName(namespace, name, variant)} parts`;

type Candidate = Provided & { path: string };

/** `A.B`, `A`, and the global namespace. */
const withOuter = (namespace: string): string[] =>
  namespace ? [namespace, ...withOuter(namespace.replace(/\.?[^.]*$/, ''))] : [''];

const inside = (namespace: string, name: string): string =>
  namespace && name ? `${namespace}.${name}` : namespace + name;

/** Files that no project compiles count as one project. */
function sharesProject(workspace: Workspace, one: string, other: string): boolean {
  const [ours, theirs] = [projectsOf(workspace, one), projectsOf(workspace, other)];
  return ours.length + theirs.length === 0 || ours.some((project) => theirs.includes(project));
}

function isReferenced(workspace: Workspace, from: string, path: string): boolean {
  const [ours, theirs] = [projectsOf(workspace, from), projectsOf(workspace, path)];
  const sees = ours.some((project) => theirs.some((other) => withReferences(workspace, project).has(other)));
  return sees || ours.length === 0 || theirs.length === 0;
}

/** The namespaces that are opened just inside this one. At the top of the file, those of its project are among them. */
const openedIn = (workspace: Workspace, from: string, namespace: string): ReadonlySet<string> =>
  workspace.memo(`c# opened ${from} ${namespace}`, () => {
    const own = workspace.providers(usingsKey(from, namespace)).map(({ value }) => value);
    // A `using` inside a namespace may leave out the start of the name.
    if (namespace) return new Set(withOuter(namespace).flatMap((outer) => own.map((name) => inside(outer, name))));
    // A file that lies in no project may be compiled by any, as that of a shared project is.
    const isLoose = projectsOf(workspace, from).length === 0;
    const global = workspace
      .providers(GLOBAL_USINGS)
      .filter(({ path }) => isLoose || sharesProject(workspace, from, path));
    return new Set([...own, ...global.map(({ value }) => value), ...projectsOf(workspace, from).flatMap(usingsOf)]);
  });

/** The candidates in scope, in the order in which the compiler tries them. */
function levelsOf(
  workspace: Workspace,
  from: string,
  namespace: string,
  prefix: string,
  all: Candidate[],
): Candidate[][] {
  return withOuter(namespace).flatMap((outer) => {
    const declared = all.filter((one) => one.namespace === inside(outer, prefix));
    if (prefix) return [declared];
    const aliased = all.filter(
      (one) => !outer && one.namespace === undefined && sharesProject(workspace, from, one.path),
    );
    const isOpened = (name: string | undefined): boolean =>
      name !== undefined && openedIn(workspace, from, outer).has(name);
    const opened = all.filter((one) => isOpened(one.namespace) || isOpened(one.holder));
    return [declared, aliased, opened];
  });
}

/** Projects declare the same names in these, each for itself, and so do packages. */
const SHARED_NAMESPACE = /^$|^(System|Microsoft)\b/;

function typeAmong(workspace: Workspace, from: string, name: string, levels: Candidate[][]): Candidate[] {
  const isOwn = ({ path }: Candidate): boolean => sharesProject(workspace, from, path);
  const isSeen = ({ path }: Candidate): boolean => isReferenced(workspace, from, path);
  const firstWith = (...tests: ((one: Candidate) => unknown)[]): Candidate[] | undefined =>
    firstDefined(levels, (level) => tests.map((test) => level.filter(test)).find(({ length }) => length > 0));
  const found =
    firstWith(isOwn, (one) => one.isPublic && isSeen(one)) ??
    firstWith(isSeen) ??
    // A reference may be made in a way that is not read here, as by an imported file or through a package.
    firstWith((one) => one.isPublic && !SHARED_NAMESPACE.test(one.namespace ?? '')) ??
    [];
  // One part stands for a partial type, and leads to the others.
  const isNamed = ({ path }: Candidate): boolean => nameOf(path) === `${name}.cs`;
  const parts = found.filter(({ isPartial }) => isPartial).sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
  const isFirstPart = (one: Candidate): boolean =>
    parts.find(({ path, namespace }) => namespace === one.namespace && sharesProject(workspace, path, one.path)) ===
    one;
  return found.filter((one) => !one.isPartial || isFirstPart(one));
}

function filesDeclaring(specifier: string, from: string, workspace: Workspace): Candidate[] {
  const [namespace = '', written = '', variant = '', parts] = specifier.split(' ');
  const cut = written.lastIndexOf('.');
  const name = written.slice(cut + 1);
  const key = nameKey(name, variant);
  const all = workspace.memo(key, () =>
    workspace.providers(key).map(({ path, value }): Candidate => ({ path, ...JSON.parse(value) })),
  );
  if (all.length === 0) return [];
  if (parts) return all.filter((one) => one.namespace === namespace && sharesProject(workspace, from, one.path));
  const levels = levelsOf(workspace, from, namespace, written.slice(0, Math.max(0, cut)), all);
  if (variant !== 'extension') return typeAmong(workspace, from, name, levels);
  const seen = levels.flat().filter(({ path }) => isReferenced(workspace, from, path));
  return seen.length > 0 ? seen : levels.flat().filter((one) => !SHARED_NAMESPACE.test(one.namespace ?? ''));
}

const NOTHING: Resolution = { kind: 'files', files: [], arePeers: true };

export function resolveName(specifier: string, from: string, workspace: Workspace): Resolution {
  // A `using` loads nothing. The file depends on what it then names.
  if (!specifier.includes(' '))
    return workspace.providers(namespaceKey(specifier)).length > 0 ? NOTHING : { kind: 'external', name: specifier };
  const files = [...new Set(filesDeclaring(specifier, from, workspace).map(({ path }) => path))];
  return files.length > 0 ? { kind: 'files', files, arePeers: true } : NOTHING;
}
