// Import specifier to file: as the compiler has it, and then as the configs of bundlers and test runners do.
import type { ImportKind } from '../../../model/facts.js';
import type { Resolution, Workspace } from '../../../model/language.js';
import { resolveAliased } from './aliased.js';
import { importerOf, MISSING, resolveTargets } from './standard.js';
import type { LoadedTsconfig } from './tsconfig.js';

/** The specifier of the import that JSX implies, when no pragma in the file says where it comes from. */
export const JSX_RUNTIME = '<jsx-runtime>';

/** What `exports` means inside a CommonJS file. */
export const OWN_MODULE = '<own module>';

function jsxRuntimeOf(configs: LoadedTsconfig[]): string {
  const config = configs.find(({ jsx, jsxImportSource }) => jsx ?? jsxImportSource);
  return `${config?.jsxImportSource ?? 'react'}/${config?.jsx === 'react-jsxdev' ? 'jsx-dev-runtime' : 'jsx-runtime'}`;
}

export function resolveImport(specifier: string, from: string, workspace: Workspace, kind: ImportKind): Resolution {
  if (specifier === OWN_MODULE) return { kind: 'files', files: [from] };
  const { importer, key } = importerOf(workspace, from);
  if (kind === 'entry')
    return resolveTargets(importer, { folder: importer.folder, manifest: {} }, [specifier]) ?? MISSING;
  return workspace.memo(`import ${key} ${specifier}`, () =>
    resolveAliased(
      importer,
      specifier === JSX_RUNTIME ? jsxRuntimeOf(importer.configs) : specifier.replace(/\?.*/, ''),
    ),
  );
}
