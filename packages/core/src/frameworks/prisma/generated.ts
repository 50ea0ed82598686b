// The generated client is seldom in the repository. An import of it means the schema that it is generated from.
import { folderOf, isInside, sharedFolderLength } from '../../files/paths.js';
import { resolveImport } from '../../languages/typescript/resolve/index.js';
import type { Resolution, Workspace } from '../../model/language.js';

export const CLIENT = '@prisma/client';
/** The specifier of the schema that is nearest to a file. */
export const SCHEMA = '<prisma schema>';

export const SchemaKey = {
  /** Each schema file provides `root` if it has the settings, and `part` if not. */
  file: 'prisma file',
  /** Provides a generator's `output`, as it is written. */
  output: 'prisma output',
} as const;

/** The export that stands for a row of the model that the client has under this name. */
export const rowExport = (clientName: string): string => `${clientName} row`;

const ENTRY = /\/(?:index|index-browser|client|browser|edge|wasm|default|enums|models(?:\/\w+)?)$/;

function nearestTo(from: string, paths: readonly string[]): string | undefined {
  const longest = Math.max(...paths.map((path) => sharedFolderLength(path, from)));
  return paths.find((path) => sharedFolderLength(path, from) === longest);
}

/** All the files of the schema that this one belongs to. */
export function schemaFiles(workspace: Workspace, path: string): string[] {
  return workspace.memo(`prisma schema of ${path}`, () => {
    const files = workspace.providers(SchemaKey.file);
    const roots = files.filter(({ value }) => value === 'root').map((file) => file.path);
    const rootOf = (part: string): string | undefined =>
      roots.includes(part)
        ? part
        : roots.filter((root) => isInside(part, folderOf(root))).sort((a, b) => b.length - a.length)[0];
    const homeOf = (part: string): string => rootOf(part) ?? folderOf(part);
    return files.map((file) => file.path).filter((other) => homeOf(other) === homeOf(path));
  });
}

function defaultSchema(workspace: Workspace, from: string, isAny: boolean): string | undefined {
  const files = workspace.providers(SchemaKey.file);
  const roots = files.filter(({ value }) => value === 'root');
  const moved = workspace.providers(SchemaKey.output).filter(({ value }) => !isAny && !value.includes('node_modules'));
  const paths = (roots.length > 0 ? roots : files).map(({ path }) => path);
  const unmoved = paths.filter((path) => !moved.some((output) => output.path === path));
  return nearestTo(from, unmoved.length > 0 ? unmoved : paths);
}

/** An alias of a folder that is not there cannot be resolved, so it is told by how it ends. */
function meansFolder(written: string, folder: string, from: string, workspace: Workspace): boolean {
  if (/^\.\.?(?:\/|$)/.test(written)) return workspace.join(folderOf(from), written) === folder;
  const parts = written.split('/');
  const tail = parts.slice(parts.length > 2 ? -2 : -1).join('/');
  const isAlias = parts.length > 2 || (parts.length === 2 && /^[@~#$]/.test(written));
  return `/${folder}`.endsWith(`/${isAlias ? tail : written}`) && parts.length > 1;
}

function resolveOutput(specifier: string, from: string, workspace: Workspace): Resolution | undefined {
  const outputs = workspace.providers(SchemaKey.output);
  if (outputs.length === 0) return undefined;
  const written = specifier.replace(/\.[cm]?[jt]s$/, '');
  const meant = outputs.flatMap(({ path, value }) => {
    const folder = workspace.join(folderOf(path), value).replace(/\/$/, '');
    const isMeant = [written, written.replace(ENTRY, '')].some((one) => meansFolder(one, folder, from, workspace));
    return isMeant && !isInside(from, folder) ? [{ path, folder }] : [];
  });
  const nearest = nearestTo(
    from,
    meant.map(({ path }) => path),
  );
  const output = meant.find(({ path }) => path === nearest);
  if (!output) return undefined;
  const found = resolveImport(specifier, from, workspace, 'static');
  if (found.kind === 'external' && !found.undeclared && written.split('/').length < 3) return undefined;
  const generated = found.kind === 'files' ? found.files : [];
  if (generated.some((path) => !isInside(path, output.folder))) return undefined;
  return { kind: 'files', files: [...schemaFiles(workspace, output.path), ...generated] };
}

export function resolveClient(specifier: string, from: string, workspace: Workspace): Resolution | undefined {
  if (from.endsWith('.prisma'))
    return specifier === SCHEMA
      ? { kind: 'files', files: schemaFiles(workspace, from) }
      : { kind: 'external', name: CLIENT };
  if (specifier !== SCHEMA && !/^[@.]prisma\/client(?:\/(?:index|edge|wasm|default)[\w.-]*)?$/.test(specifier))
    return resolveOutput(specifier, from, workspace);
  const schema = defaultSchema(workspace, from, specifier === SCHEMA);
  if (!schema) return specifier === SCHEMA ? { kind: 'missing' } : undefined;
  const companions = specifier === SCHEMA ? undefined : resolveImport(specifier, from, workspace, 'static').companions;
  return { kind: 'files', files: schemaFiles(workspace, schema), companions };
}
