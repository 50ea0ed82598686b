// TypeScript 7's checker, in a process of its own, over the same files and imports as `program.ts` gives the other.
import { posix } from 'node:path';
import * as ast from 'typescript/ast';
import { createFileSystemLayer } from 'typescript/fs';
import * as native from 'typescript/sync';
import { readTextIfPresent } from '../../../files/read.js';
import type { Workspace } from '../../../model/language.js';
import { codeOf, messageOf } from '../../../support/errors.js';
import type { Ts } from '../compiler.js';
import { type Checked, OTHER_NAMES, SAME_NAMES, type Syntax } from './checked.js';
import type { ScriptFile } from './protocol.js';
import { DECLARATIONS, fileNameIn, ownFileFor, SCRIPT, specifiersIn, withPlainLines } from './scripts.js';

/** As in `program.ts`. */
const OPTIONS = {
  target: ast.ScriptTarget.ESNext,
  module: native.ModuleKind.Preserve,
  moduleResolution: native.ModuleResolutionKind.Bundler,
  jsx: native.JsxEmit.Preserve,
  allowJs: true,
  experimentalDecorators: true,
  strict: true,
  noEmit: true,
  types: ['node'],
};

function syntaxOf(exported: Record<string, unknown>): Syntax {
  const names = [...SAME_NAMES.map((name) => [name, name] as const), ...Object.entries(OTHER_NAMES)];
  const missing = names.find(([, theirs]) => !exported[theirs]);
  if (missing) throw new Error(`it has no ${missing[1]}`);
  return Object.fromEntries(names.map(([ours, theirs]) => [ours, exported[theirs]])) as Syntax;
}

interface Reach {
  /** By file name. */
  texts: Map<string, string>;
  entries: { moduleName: string; containingDirectory: string; result: { resolvedFileName?: string } }[];
}

/**
 * These files and all of the project that they import. This checker takes one meaning of a specifier for each folder, so
 * the result is undefined where two files of a folder, under different configs, disagree.
 */
function reachOf(
  root: string,
  files: Map<string, ScriptFile>,
  workspace: Workspace,
  starts: string[],
): Reach | undefined {
  const reach: Reach = { texts: new Map(), entries: [] };
  const meanings = new Map<string, string | undefined>();
  const paths = new Set(starts);
  for (const path of paths) {
    const fileName = fileNameIn(root, path);
    const isRead = files.has(fileName) || DECLARATIONS.test(path);
    const text = (isRead && readTextIfPresent(fileName)) || '';
    reach.texts.set(fileName, withPlainLines(text));
    const containingDirectory = posix.dirname(fileName);
    for (const moduleName of specifiersIn(text)) {
      const target = ownFileFor(moduleName, path, workspace);
      const key = `${containingDirectory}\0${moduleName}`;
      if (meanings.has(key) && meanings.get(key) !== target) return undefined;
      if (meanings.has(key)) continue;
      meanings.set(key, target);
      if (target === undefined) continue;
      const result = SCRIPT.test(target) ? { resolvedFileName: fileNameIn(root, target) } : {};
      reach.entries.push({ moduleName, containingDirectory, result });
      if (SCRIPT.test(target)) paths.add(target);
    }
  }
  return reach;
}

function checkedBy(program: native.Program, root: string, files: Map<string, ScriptFile>, { texts }: Reach): Checked {
  const project = program.getProject();
  const theirs = (type: Ts.Type): native.Type => type as unknown as native.Type;
  const nodeOf = (handle: native.NodeHandle | undefined): Ts.Declaration | undefined =>
    handle?.resolve(project) as Ts.Declaration | undefined;
  return {
    ts: syntaxOf({ ...native, ...ast }),
    checker: project.checker as unknown as Checked['checker'],
    declarationsOf: (symbol) =>
      (symbol as native.Symbol | undefined)?.declarations.flatMap((handle) => nodeOf(handle) ?? []) ?? [],
    declarationOf: (signature) => nodeOf((signature as unknown as native.Signature).declaration),
    optionsOf(type) {
      const own = theirs(type);
      return own.isUnionType() ? (own.getTypes() as unknown as Ts.Type[]) : [type];
    },
    basesOf(type) {
      const own = theirs(type);
      return ((own.isTypeReference() ? own.getTarget() : own).getBaseTypes() ?? []) as unknown as Ts.Type[];
    },
    fileOf: ({ fileName }) => files.get(fileName),
    sourceAt: (path) => program.getSourceFile(fileNameIn(root, path)) as Ts.SourceFile | undefined,
    reached: () => [...texts.keys()].flatMap((fileName) => files.get(fileName) ?? []),
  };
}

/** One state of the project. */
export interface NativePrograms {
  /** Undefined if the imports of these files cannot be put to this checker. */
  covering(paths: Iterable<string>): Checked | undefined;
  close(): void;
}

export function nativePrograms(
  root: string,
  scripts: readonly ScriptFile[],
  workspace: Workspace,
  onStart: () => void,
): NativePrograms {
  const files = new Map(scripts.map((file) => [fileNameIn(root, file.path), file]));
  const roots = new Set(scripts.map(({ path }) => path).filter((path) => DECLARATIONS.test(path)));
  let api: native.API | undefined;
  let current: { checked: Checked; reach: Reach } | undefined;

  const close = (): void => {
    const closing = api;
    api = current = undefined;
    try {
      closing?.close();
    } catch (error) {
      // Closing talks to the process first. One that was killed or has crashed has nothing left to free.
      if (codeOf(error) !== 'EPIPE' && !messageOf(error).includes('EOF')) throw error;
    }
  };

  return {
    close,
    covering(paths) {
      const missing = [...paths].filter((path) => !current?.reach.texts.has(fileNameIn(root, path)));
      if (current && missing.length === 0) return current.checked;
      const reach = reachOf(root, files, workspace, [...roots, ...missing]);
      if (!reach) return undefined;
      for (const path of missing) roots.add(path);
      close();
      api = new native.API({ cwd: root });
      onStart();
      const moduleResolutions = { fallback: 'resolve', entries: reach.entries } as const;
      const { operation } = api.createSnapshot({
        fileSystem: createFileSystemLayer([...reach.texts]),
        createPrograms: [
          {
            rootFiles: [...roots].map((path) => fileNameIn(root, path)).sort(),
            compilerOptions: OPTIONS,
            options: { moduleResolver: api.createModuleResolver(OPTIONS, { moduleResolutions }) },
          },
        ],
      });
      current = { checked: checkedBy(operation.createdPrograms[0], root, files, reach), reach };
      return current.checked;
    },
  };
}
