// pytest hands a test its fixtures by name, from its own file and from each conftest.py above it.
import { nameOf } from '../../files/paths.js';
import type { PythonHooks } from '../../languages/python/hooks.js';
import { isTestFile } from '../../languages/python/layout.js';
import { classAround, type PythonFile, parameterName, symbolOf } from '../../languages/python/scopes.js';
import {
  argumentsOf,
  decoratorNames,
  decoratorsOf,
  keywordOf,
  lastName,
  plainString,
} from '../../languages/python/syntax.js';
import { bindingValue } from '../../languages/python/values.js';
import { descend, type Node } from '../../languages/tree-sitter/node.js';
import { addImport, named, refer } from '../../languages/tree-sitter/walk.js';
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { hasTestFunctions } from '../python-runners/declarations.js';
import { CONFTESTS, CONFTESTS_IF_TEST, IGNORES } from './names.js';

/** The export under which a conftest.py lists what runs around every test below it. */
const AROUND_EVERY_TEST = '(autouse)';

const fixtureCall = (definition: Node): Node | undefined =>
  decoratorsOf(definition).find((decorator) => lastName(decorator) === 'fixture')?.children[0];

const isConftest = ({ path }: PythonFile): boolean => nameOf(path) === 'conftest.py';

const conftestsOf = (file: PythonFile): string =>
  isConftest(file) ||
  isTestFile(file.path) ||
  file.facts.isTest ||
  ['pytest', 'fixture'].some((name) => file.scopes.get(file.root)?.has(name))
    ? CONFTESTS
    : CONFTESTS_IF_TEST;

const inherited = (file: PythonFile, name: string): Expr =>
  file.make('member', file.make('module', conftestsOf(file)), name);

const takesFixtures = (definition: Node): boolean =>
  decoratorNames(definition).includes('fixture') || Boolean(definition.get('name')?.text.startsWith('test'));

function fixtureNamed(file: PythonFile, name: string, user: Node): Expr {
  const holder = classAround(user);
  const own = (holder && file.scopes.get(holder)?.get(name)) ?? file.scopes.get(file.root)?.get(name);
  // A fixture that asks for its own name overrides the one above.
  if (own && user.get('name')?.text !== name) {
    own.isUsed = true;
    return bindingValue(file, own);
  }
  return file.make('first', inherited(file, name), UNKNOWN);
}

function referToFixtures(file: PythonFile, definition: Node): void {
  const asked = decoratorsOf(definition).filter((decorator) => lastName(decorator) === 'usefixtures');
  const use = (name: string | undefined, at: Node): void => {
    if (name && name !== 'self') refer(file, 'references', named(fixtureNamed(file, name, definition)), at);
  };
  for (const decorator of asked) descend(decorator, (node) => use(plainString(node), node));
  if (!takesFixtures(definition)) return;
  for (const parameter of definition.get('parameters')?.children ?? []) use(parameterName(parameter)?.text, parameter);
}

/** The strings that the top of a file surely puts in a list. What it adds under a condition is left out. */
function listedIn({ root }: PythonFile, name: string): string[] | undefined {
  const lists = root.children.flatMap((statement) => {
    const [node] = statement.type === 'expression_statement' ? statement.children : [];
    if (node?.get('left')?.text === name) return node.get('right') ?? [];
    const isAdded = [`${name}.append`, `${name}.extend`].includes(node?.get('function')?.text ?? '');
    return node && isAdded ? argumentsOf(node) : [];
  });
  const items = lists.flatMap((list) => (/^(list|tuple|expression_list)$/.test(list.type) ? list.children : [list]));
  return lists.length > 0 ? items.flatMap((item) => plainString(item) ?? []) : undefined;
}

/** The fixtures of its plug-ins are as good as its own. */
function readConftest(file: PythonFile): void {
  const { facts, root } = file;
  for (const [name, key] of Object.entries(IGNORES)) {
    const listed = listedIn(file, name);
    if (listed) facts.provides.push([key, JSON.stringify(listed)]);
  }
  for (const plugin of listedIn(file, 'pytest_plugins') ?? []) {
    addImport(file, plugin, 'implied', root);
    facts.starExports.push(plugin);
  }
}

function linkConftests(file: PythonFile): void {
  const { path, make, facts, root } = file;
  if (isConftest(file)) readConftest(file);
  const aroundIn = (module: string): Expr =>
    make('first', make('member', make('module', module), AROUND_EVERY_TEST), BUILTIN);
  const above = aroundIn(conftestsOf(file));
  const around = isConftest(file) ? facts.starExports.map(aroundIn) : [];
  for (const [name, binding] of file.scopes.get(root) ?? []) {
    const [origin] = binding.origins;
    const call = origin?.kind === 'definition' && symbolOf(file, origin.node) ? fixtureCall(origin.node) : undefined;
    const alias = call && plainString(keywordOf(call, 'name'));
    if (alias) facts.exports.push([alias, bindingValue(file, binding)]);
    const isHook = name.startsWith('pytest_') && (isConftest(file) || origin?.kind === 'definition');
    if (isHook || (call && keywordOf(call, 'autouse'))) around.push(bindingValue(file, binding));
  }
  const isTest = !isConftest(file) && (isTestFile(path) || hasTestFunctions(file));
  if (isTest || isConftest(file)) addImport(file, conftestsOf(file), 'implied', root);
  if (isTest) refer(file, 'references', named(above), root);
  else if (around.length > 0)
    facts.exports.push([AROUND_EVERY_TEST, make('internal', make('either', ...around, above))]);
}

export const hooks: PythonHooks = {
  definition: referToFixtures,
  givesYielded: (definition) => decoratorNames(definition).includes('fixture'),
  markerModules: /^pytest\b/,
  finish: linkConftests,
};
