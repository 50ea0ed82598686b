// The tests of a `_test.go` file, and the functions through which `go test` comes to them.

import { folderOf, nameOf } from '../../files/paths.js';
import { isTestFile } from '../../languages/go/resolve.js';
import type { TestProject } from '../../model/runner.js';
import { buildFlags } from './constraints.js';

export interface TestFile {
  /** See `buildFlags`. */
  flags: string[];
  /** Its `Test`, `Fuzz` and `Example` functions. */
  functions: string[];
  /** The tests of suites, which testify runs as subtests of a function that may be in another file. */
  methods: { type: string; name: string }[];
  /** Ginkgo and gocheck gather a package's tests and run them as one, so that they cannot be told apart. */
  registers: boolean;
}

const TEST = /^(Test|Fuzz)(?!\p{Ll})/u;
const EXAMPLE = /^Example(?!\p{Ll})/u;
/** An example without it is compiled and not run. */
const OUTPUT = /(\/\/|\/\*)\s*(unordered )?output:/i;
const GINKGO = /\/ginkgo(\/|$)/;
const GINKGO_NODE = /\b([FPX]?(Describe\w*|Context|When|It|Specify)|\w*(Before|After)(Suite|Each))\(/;
const GOCHECK = /(^|\/)(check\.v1|gocheck|(go-check|pingcap)\/check)$/;
const RUNS_REGISTERED = /\b(RunSpecs\w*|TestingT)\(/;

interface Declaration {
  name: string;
  kind: string;
  text: string;
}

function declarationsIn(project: TestProject, path: string): Declaration[] {
  return project.memo(`go declarations ${path}`, () => {
    const lines = (project.read(path) ?? '').split('\n');
    return project.symbolsOf(path).map(({ name, kind, startLine, endLine }) => ({
      name,
      kind,
      text: lines.slice(startLine - 1, endLine).join('\n'),
    }));
  });
}

function isTestFunction({ name, kind, text }: Declaration): boolean {
  if (kind !== 'function' || name.includes('.')) return false;
  if (name === 'TestMain') return /^func TestMain\([^)]*\bT\s*\)/m.test(text);
  return TEST.test(name) || (EXAMPLE.test(name) && OUTPUT.test(text));
}

/** Undefined for a file that has no test to run on this system. */
export function testFile(project: TestProject, path: string): TestFile | undefined {
  return project.memo(`go test file ${path}`, () => {
    const text = project.read(path) ?? '';
    const flags = isTestFile(path) && !/^[_.]/.test(nameOf(path)) ? buildFlags(path, text) : undefined;
    if (!flags) return undefined;
    const declarations = declarationsIn(project, path);
    const functions = declarations.filter(isTestFunction).map(({ name }) => name);
    const methods = declarations.flatMap(({ name: whole, kind, text }) => {
      const [type = '', name = ''] = whole.split('.');
      // A mock's `TestConnection() error` is no test.
      const returnsNothing = /^func\s*\([^)]*\)\s*\w+\([^)]*\)\s*\{/m.test(text.replace(/[^\0-\x7f]/g, '_'));
      return kind === 'method' && name.startsWith('Test') && returnsNothing ? [{ type, name }] : [];
    });
    const imports = (pattern: RegExp): boolean => project.importsOf(path).some((one) => pattern.test(one));
    const registers =
      /^var _ = (\w+\.)?[FPX]?\w*Describe\w*\(/m.test(text) ||
      (GINKGO_NODE.test(text) && imports(GINKGO)) ||
      (methods.length > 0 && imports(GOCHECK));
    if (registers) return { flags, functions, methods: [], registers };
    return functions.length + methods.length > 0 ? { flags, functions, methods, registers } : undefined;
  });
}

const packageDeclarations = (project: TestProject, folder: string): Declaration[] =>
  project.filesIn(folder).flatMap((path) => (isTestFile(path) ? declarationsIn(project, path) : []));

/** All that `-run` may match in a package, under any tags. */
export const functionsOfPackage = (project: TestProject, folder: string): string[] =>
  project.filesIn(folder).flatMap((path) => testFile(project, path)?.functions ?? []);

/** The test functions that name a type, or a type that embeds it, or a helper that makes one. */
function usersOfType(declarations: readonly Declaration[], type: string): string[] {
  const names = new Set([type]);
  const tests: string[] = [];
  for (const name of names) {
    const word = new RegExp(`(?<![\\p{L}\\p{N}_])${name}(?![\\p{L}\\p{N}_])`, 'u');
    for (const user of declarations.filter((one) => !one.name.includes('.') && word.test(one.text))) {
      if (isTestFunction(user)) tests.push(user.name);
      else names.add(user.name.replace(/[^\p{L}\p{N}_].*/u, ''));
    }
  }
  return tests;
}

/** The functions that run a file's methods, and what it registers. If none is found, any of its package may. */
export function runnersOf(project: TestProject, path: string): string[] {
  const { methods = [], registers } = testFile(project, path) ?? {};
  if (methods.length === 0 && !registers) return [];
  const declarations = packageDeclarations(project, folderOf(path));
  const found = registers
    ? [declarations.filter((one) => isTestFunction(one) && RUNS_REGISTERED.test(one.text)).map(({ name }) => name)]
    : [...new Set(methods.map(({ type }) => type))].map((type) => usersOfType(declarations, type));
  return found.flatMap((names) => (names.length > 0 ? names : functionsOfPackage(project, folderOf(path))));
}

/** The functions to run for these files. */
export function functionsFor(project: TestProject, paths: readonly string[]): string[] {
  const names = paths.flatMap((path) => [...(testFile(project, path)?.functions ?? []), ...runnersOf(project, path)]);
  return [...new Set(names)];
}
