// A type checker over the index's files, with the index's own resolution of imports.
import { extname } from 'node:path';
import { readTextIfPresent } from '../../../files/read.js';
import type { Workspace } from '../../../model/language.js';
import { getOrCreate } from '../../../support/collections.js';
import { type Ts, ts } from '../compiler.js';
import { splitComponent } from '../extract/components.js';
import type { Checked } from './checked.js';
import { findGlobals } from './globals.js';
import { lazyChecker, type Modules } from './lazy-checker.js';
import { LIBRARY_FOLDER, loadLibraries } from './libraries.js';
import type { ScriptFile } from './protocol.js';
import { DECLARATIONS, fileNameIn, ownFileFor, SCRIPT, withPlainLines } from './scripts.js';

const LIBRARY = `${LIBRARY_FOLDER}/lib.esnext.full.d.ts`;

/** One set for every file: the project's own settings decide what is an error, hardly ever what a name means. */
const OPTIONS: Ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  allowNonTsExtensions: true,
  experimentalDecorators: true,
  strict: true,
  noEmit: true,
  types: ['node'],
};

function parse(fileName: string, text: string, options: Ts.ScriptTarget | Ts.CreateSourceFileOptions): Ts.SourceFile {
  const component = splitComponent(fileName, text);
  const script = withPlainLines(component?.script ?? text);
  return ts.createSourceFile(
    fileName,
    script,
    options,
    false,
    component && (component.hasJsx ? ts.ScriptKind.TSX : ts.ScriptKind.TS),
  );
}

/** One state of the project. */
export interface Programs {
  /** A checker that can answer for at least these files. */
  covering(paths: Iterable<string>): Checked;
}

/** Gives a function to call with each new state of the project. Parsed files whose text stays the same are kept. */
export function createPrograms(root: string): (scripts: readonly ScriptFile[], workspace: Workspace) => Programs {
  const fileNameOf = (path: string): string => fileNameIn(root, path);
  const libraries = loadLibraries();
  const parsed = new Map<string, Ts.SourceFile | undefined>();
  let files = new Map<string, ScriptFile>();

  /** Beyond the index, only declarations are read: those of packages, and generated ones. */
  const textOf = (fileName: string): string | undefined =>
    libraries.get(fileName) ??
    (files.has(fileName) || DECLARATIONS.test(fileName) ? readTextIfPresent(fileName) : undefined);

  const sourceOf = (
    fileName: string,
    options: Ts.ScriptTarget | Ts.CreateSourceFileOptions,
  ): Ts.SourceFile | undefined =>
    getOrCreate(parsed, fileName, () => {
      const text = textOf(fileName);
      return text === undefined ? undefined : parse(fileName, text, options);
    });

  const host: Ts.CompilerHost = {
    ...ts.createCompilerHost(OPTIONS),
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
    getCurrentDirectory: () => root,
    getDefaultLibLocation: () => LIBRARY_FOLDER,
    getDefaultLibFileName: () => LIBRARY,
    // The checker follows imports itself, as far as it needs to.
    resolveModuleNameLiterals: (literals) => literals.map(() => ({ resolvedModule: undefined })),
    getSourceFile: sourceOf,
  };

  function modulesOf(workspace: Workspace): Modules {
    const cache = ts.createModuleResolutionCache(root, (name) => name, OPTIONS);
    const names = new Map<string, string>();
    const folders = new Map<string, boolean>();
    // Most of the compiler's search for a package is for folders that are not there.
    const directoryExists = (folder: string): boolean =>
      getOrCreate(folders, folder, () => host.directoryExists?.(folder) ?? true);
    const disk = { ...host, directoryExists };
    return {
      parse: sourceOf,
      formatOf: (fileName) => ts.getImpliedNodeFormatForFile(fileName, cache.getPackageJsonInfoCache(), disk, OPTIONS),
      resolve(specifier, from) {
        const importer = files.get(from);
        const path = importer && ownFileFor(specifier, importer.path, workspace);
        if (path === undefined) {
          const found = ts.resolveModuleName(specifier, from, OPTIONS, disk, cache).resolvedModule;
          return found && DECLARATIONS.test(found.resolvedFileName) ? found : undefined;
        }
        if (!SCRIPT.test(path)) return undefined;
        return { resolvedFileName: getOrCreate(names, path, () => fileNameOf(path)), extension: extname(path) };
      },
    };
  }

  return (scripts, workspace) => {
    const earlier = files;
    files = new Map(scripts.map((file) => [fileNameOf(file.path), file]));
    for (const fileName of parsed.keys()) {
      const isSame = files.has(fileName) && files.get(fileName)?.hash === earlier.get(fileName)?.hash;
      if (!isSame && !libraries.has(fileName)) parsed.delete(fileName);
    }
    const modules = modulesOf(workspace);
    const seen = new Set(libraries.keys());
    const roots = new Set([...files.keys()].filter((fileName) => DECLARATIONS.test(fileName)));
    let current: Checked | undefined;

    /** Whether these files bring any more that the checker must have from its start. */
    const addsRoots = (fileNames: Iterable<string>): boolean => {
      const resolve = (specifier: string, from: string): string | undefined =>
        modules.resolve(specifier, from)?.resolvedFileName;
      const { size } = roots;
      for (const fileName of findGlobals({ textOf, resolve }, fileNames, seen)) roots.add(fileName);
      return roots.size > size;
    };

    function check(): Checked {
      // A program without files would leave out the library too.
      const program = ts.createProgram([LIBRARY, ...[...roots].sort()], OPTIONS, host);
      // A `/// <reference>` leads to files with imports of their own.
      if (addsRoots(program.getSourceFiles().map(({ fileName }) => fileName))) return check();
      const { checker, sourceOf: bound } = lazyChecker(program, modules);
      return {
        ts,
        checker,
        declarationsOf: (symbol) => symbol?.declarations ?? [],
        declarationOf: ({ declaration }) => declaration,
        optionsOf: (type) => (type.isUnion() ? type.types : [type]),
        basesOf: (type) => ((type as Ts.TypeReference).target ?? type).getBaseTypes() ?? [],
        fileOf: ({ fileName }) => files.get(fileName),
        sourceAt: (path) => bound(fileNameOf(path)),
        reached: () => [...seen].flatMap((fileName) => files.get(fileName) ?? []),
      };
    }

    return {
      covering(paths) {
        if (addsRoots([...roots, ...[...paths].map(fileNameOf)]) || !current) current = check();
        return current;
      },
    };
  };
}
