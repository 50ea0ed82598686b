// A type checker that parses a module when it first follows an import into it. A program would parse all that its files
// import, which in an application is nearly everything. The compiler exports what this needs, but declares no types for it.
import { type Ts, ts } from '../compiler.js';

interface Internals {
  createTypeChecker(host: object): Ts.TypeChecker;
  bindSourceFile(source: Ts.SourceFile, options: Ts.CompilerOptions): void;
  getSetExternalModuleIndicator(options: Ts.CompilerOptions): (source: Ts.SourceFile) => void;
}

const internals = ts as unknown as Internals;

export interface Modules {
  resolve(specifier: string, from: string): Ts.ResolvedModuleFull | undefined;
  /** With `options`, it gives the same object for as long as the text stays the same. */
  parse(fileName: string, options: Ts.CreateSourceFileOptions): Ts.SourceFile | undefined;
  formatOf(fileName: string): Ts.ResolutionMode;
}

export interface LazyChecker {
  checker: Ts.TypeChecker;
  /** Parsed, and ready to be asked about. */
  sourceOf(fileName: string): Ts.SourceFile | undefined;
}

/** `program` holds whatever declares globals, and has followed none of its imports. */
export function lazyChecker(program: Ts.Program, { resolve, parse, formatOf }: Modules): LazyChecker {
  const options = program.getCompilerOptions();
  const loaded = new Map(
    program.getSourceFiles().map((source) => [source.fileName, source as Ts.SourceFile | undefined]),
  );
  const setExternalModuleIndicator = internals.getSetExternalModuleIndicator(options);

  function load(fileName: string): Ts.SourceFile | undefined {
    const source = parse(fileName, {
      languageVersion: ts.ScriptTarget.ESNext,
      jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      impliedNodeFormat: formatOf(fileName),
      setExternalModuleIndicator,
    });
    if (!source) return undefined;
    // What a program would have noted on it. The checker reads `imports` only to word its errors.
    const names = { path: fileName, resolvedPath: fileName, originalFileName: fileName };
    Object.assign(source, names, { imports: [], moduleAugmentations: [], ambientModuleNames: [] });
    internals.bindSourceFile(source, options);
    return source;
  }

  function sourceOf(fileName: string): Ts.SourceFile | undefined {
    try {
      if (!loaded.has(fileName)) loaded.set(fileName, load(fileName));
      return loaded.get(fileName);
    } catch (cause) {
      // Callers go on after a `RangeError` in the checker, but one in the binder leaves that unfit for further use.
      throw new Error(`it could not read ${fileName}`, { cause });
    }
  }

  const checker = internals.createTypeChecker({
    ...program,
    getSourceFile: sourceOf,
    getResolvedModule: (from: Ts.SourceFile, specifier: string) => ({
      resolvedModule: resolve(specifier, from.fileName),
    }),
  });
  return { checker, sourceOf };
}
