// A compiler program over the index's files, with the index's own resolution of imports.
import { extname, join, sep } from 'node:path';
import { getLibFiles } from '@ts-morph/common';
import { readTextIfPresent } from '../../../files/read.js';
import { getOrCreate } from '../../../support/collections.js';
import { type Ts, ts } from '../compiler.js';
import { splitComponent } from '../extract/components.js';
import type { ScriptFile } from './protocol.js';

export interface Checked {
  checker: Ts.TypeChecker;
  /** Those of the project's files that the program holds. */
  sources: Map<Ts.SourceFile, ScriptFile>;
  sourceAt(path: string): Ts.SourceFile | undefined;
}

const LIBRARY_FOLDER = '/cograph-lib';
const SCRIPT = /\.[cm]?[jt]sx?$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;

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
  // The index counts line feeds alone as line ends.
  const script = (component?.script ?? text).replace(/\r(?!\n)|[\u2028\u2029]/g, ' ');
  return ts.createSourceFile(
    fileName,
    script,
    options,
    false,
    component && (component.hasJsx ? ts.ScriptKind.TSX : ts.ScriptKind.TS),
  );
}

export interface Programs {
  /** Forgets every verdict. Parsed files whose text is the same are kept. */
  update(files: readonly ScriptFile[]): void;
  /** A program that holds at least these files and all that they import. */
  covering(paths: Iterable<string>): Checked;
}

export function createPrograms(root: string): Programs {
  const fileNameOf = (path: string): string => join(root, path).replaceAll(sep, '/');
  const libraries = new Map(getLibFiles().map(({ fileName, text }) => [`${LIBRARY_FOLDER}/${fileName}`, text]));
  const parsed = new Map<string, Ts.SourceFile | undefined>();
  let files = new Map<string, ScriptFile>();
  let roots = new Set<string>();
  let current: Checked | undefined;

  /** Beyond the index, only declarations are read: those of packages, and generated ones. */
  const textOf = (fileName: string): string | undefined =>
    libraries.get(fileName) ??
    (files.has(fileName) || DECLARATIONS.test(fileName) ? readTextIfPresent(fileName) : undefined);

  const createHost = (): Ts.CompilerHost => {
    const host = ts.createCompilerHost(OPTIONS);
    const cache = ts.createModuleResolutionCache(root, (name) => name, OPTIONS);
    const resolve = (specifier: string, from: string): Ts.ResolvedModuleFull | undefined => {
      const path = files.get(from)?.imports.find(([written]) => written === specifier)?.[1];
      if (path !== undefined)
        return SCRIPT.test(path) ? { resolvedFileName: fileNameOf(path), extension: extname(path) } : undefined;
      const found = ts.resolveModuleName(specifier, from, OPTIONS, host, cache).resolvedModule;
      return found && DECLARATIONS.test(found.resolvedFileName) ? found : undefined;
    };
    return {
      ...host,
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      getCurrentDirectory: () => root,
      getDefaultLibLocation: () => LIBRARY_FOLDER,
      getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.esnext.full.d.ts`,
      resolveModuleNameLiterals: (literals, from) =>
        literals.map(({ text }) => ({ resolvedModule: resolve(text, from) })),
      getSourceFile: (fileName, options) =>
        getOrCreate(parsed, fileName, () => {
          const text = textOf(fileName);
          return text === undefined ? undefined : parse(fileName, text, options);
        }),
    };
  };

  return {
    update(next) {
      const earlier = files;
      files = new Map(next.map((file) => [fileNameOf(file.path), file]));
      for (const fileName of parsed.keys()) {
        const isSame = files.has(fileName) && files.get(fileName)?.hash === earlier.get(fileName)?.hash;
        if (!isSame && !libraries.has(fileName)) parsed.delete(fileName);
      }
      roots = new Set([...files.keys()].filter((fileName) => DECLARATIONS.test(fileName)));
      current = undefined;
    },
    covering(paths) {
      const missing = [...paths].filter((path) => !current?.sourceAt(path)).map(fileNameOf);
      if (current && missing.length === 0) return current;
      current = undefined;
      for (const fileName of missing) roots.add(fileName);
      const program = ts.createProgram([...roots].sort(), OPTIONS, createHost());
      const sources = new Map<Ts.SourceFile, ScriptFile>();
      for (const source of program.getSourceFiles()) {
        const file = files.get(source.fileName);
        if (file) sources.set(source, file);
      }
      current = {
        checker: program.getTypeChecker(),
        sources,
        sourceAt: (path) => program.getSourceFile(fileNameOf(path)),
      };
      return current;
    },
  };
}
