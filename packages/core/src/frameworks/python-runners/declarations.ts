// What a Python file declares in the way of tests.

import type { PythonHooks } from '../../languages/python/hooks.js';
import { isTestFile } from '../../languages/python/layout.js';
import type { Binding, PythonFile } from '../../languages/python/scopes.js';
import { argumentsOf, decoratorNames, keywordOf, lastName } from '../../languages/python/syntax.js';
import type { Node } from '../../languages/tree-sitter/node.js';
import { type ClassSummary, CONTENTS_KEY, type Contents, isAmongTests } from './contents.js';

const TEST_LIBRARY = /^(unittest|pytest|django\.test|rest_framework\.test)/;

const bindingsIn = (file: PythonFile, scope: Node): [string, Binding][] => [...(file.scopes.get(scope) ?? [])];

const definitionsOf = ({ origins }: Binding, type: string): Node[] =>
  origins.flatMap((origin) => (origin.kind === 'definition' && origin.node.type === type ? [origin.node] : []));

const isTestFunction = ([name, binding]: [string, Binding]): boolean =>
  /^(test|runTest$)/.test(name) &&
  definitionsOf(binding, 'function_definition').some((node) => !decoratorNames(node).includes('fixture'));

/** Tests may also be assigned, nested, or made by a decorator or a metaclass. */
const mayMakeTests = (file: PythonFile, node: Node): boolean =>
  keywordOf(node, 'metaclass') !== undefined ||
  decoratorNames(node).some((name) => !/^(dataclass|override_settings|modify_settings|skip\w*|tag)$/.test(name)) ||
  bindingsIn(file, node).some(([name]) => /^(test|Test|__test__)/.test(name));

function classesOf(file: PythonFile): { node: Node; summary: ClassSummary }[] {
  return bindingsIn(file, file.root).flatMap(([name, binding]) =>
    definitionsOf(binding, 'class_definition').map((node) => {
      const hasTests = bindingsIn(file, node).some(isTestFunction) || mayMakeTests(file, node);
      return { node, summary: { name, bases: argumentsOf(node).map(lastName), hasTests } };
    }),
  );
}

/** Whether it has a function or a method that is named as a test. */
export const hasTestFunctions = (file: PythonFile): boolean =>
  [file.root, ...classesOf(file).map(({ node }) => node)].some((scope) => bindingsIn(file, scope).some(isTestFunction));

function isOpen(file: PythonFile): boolean {
  const isGiven = ([name, { origins }]: [string, Binding]): boolean =>
    origins.some((origin) => {
      if (origin.kind !== 'import') return origin.kind !== 'definition' && /^(test|Test)|Test(s|Case)?$/.test(name);
      return /^(test_|Test)/.test(name) && !TEST_LIBRARY.test(origin.imported.dotted) && !/Client$/.test(name);
    });
  return (
    file.facts.starExports.length + file.facts.loadEffects.length > 0 ||
    bindingsIn(file, file.root).some((entry) => entry[0] === 'load_tests' || isGiven(entry))
  );
}

function noteContents(file: PythonFile): void {
  const { path, facts, root } = file;
  const libraries = facts.imports.map(({ specifier }) => specifier).filter((name) => TEST_LIBRARY.test(name));
  const classes = classesOf(file);
  const isNamedAsTest = ({ summary }: (typeof classes)[number]): boolean =>
    /Test/.test([summary.name, ...summary.bases].join());
  if (
    !(
      isTestFile(path) ||
      isAmongTests(path) ||
      libraries.length > 0 ||
      hasTestFunctions(file) ||
      classes.some(isNamedAsTest)
    )
  )
    return;
  const isCase = ({ node, summary }: (typeof classes)[number]): boolean =>
    summary.bases.some((name) => name.endsWith('TestCase')) && bindingsIn(file, node).some(isTestFunction);
  if (classes.some(isCase)) facts.isTest = true;
  const contents: Contents = {
    classes: classes.map(({ summary }) => summary),
    hasFunctions: bindingsIn(file, root).some(isTestFunction),
    imported: bindingsIn(file, root)
      .flatMap(([, { origins }]) => origins)
      .flatMap((origin) => (origin.kind === 'import' ? [origin.imported.dotted] : []))
      .filter((name) => !TEST_LIBRARY.test(name))
      .map((name) => name.slice(name.lastIndexOf('.') + 1))
      .filter((name) => /^[A-Z]/.test(name)),
    isOpen:
      isOpen(file) ||
      classes.some(({ node }) => file.scopes.get(node)?.has('__test__')) ||
      root.ofType('ERROR') !== undefined,
    importsPytest: libraries.some((name) => name.startsWith('pytest')),
  };
  facts.provides.push([CONTENTS_KEY, JSON.stringify(contents)]);
}

export const hooks: PythonHooks = { finish: noteContents };
