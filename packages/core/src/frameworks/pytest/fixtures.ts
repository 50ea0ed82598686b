// pytest hands a test its fixtures by name, from its own file and from each conftest.py above it.
import { nameOf } from '../../files/paths.js';
import type { PythonHooks } from '../../languages/python/hooks.js';
import { isTestFile } from '../../languages/python/layout.js';
import { classAround, type PythonFile, parameterName, symbolOf } from '../../languages/python/scopes.js';
import { decoratorNames, decoratorsOf, keywordOf, lastName, plainString } from '../../languages/python/syntax.js';
import { bindingValue } from '../../languages/python/values.js';
import { descend, type Node } from '../../languages/tree-sitter/node.js';
import { addImport, named, refer } from '../../languages/tree-sitter/walk.js';
import { BUILTIN, type Expr, UNKNOWN } from '../../model/expr.js';
import { CONFTESTS } from './names.js';

/** The export under which a conftest.py lists what runs around every test below it. */
const AROUND_EVERY_TEST = '(autouse)';

const fixtureCall = (definition: Node): Node | undefined =>
  decoratorsOf(definition).find((decorator) => lastName(decorator) === 'fixture')?.children[0];

const inherited = ({ make }: PythonFile, name: string): Expr => make('member', make('module', CONFTESTS), name);

function takesFixtures({ path }: PythonFile, definition: Node): boolean {
  return (
    decoratorNames(definition).includes('fixture') ||
    (isTestFile(path) && Boolean(definition.get('name')?.text.startsWith('test')))
  );
}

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
  if (!takesFixtures(file, definition)) return;
  for (const parameter of definition.get('parameters')?.children ?? []) use(parameterName(parameter)?.text, parameter);
}

function linkConftests(file: PythonFile): void {
  const { path, make, facts, root } = file;
  const isConftest = nameOf(path) === 'conftest.py';
  if (!isConftest && !isTestFile(path)) return;
  addImport(file, CONFTESTS, 'implied', root);
  const above = make('first', inherited(file, AROUND_EVERY_TEST), BUILTIN);
  if (!isConftest) refer(file, 'references', named(above), root);
  const around: Expr[] = [];
  for (const [name, binding] of file.scopes.get(root) ?? []) {
    const [origin] = binding.origins;
    const call = origin?.kind === 'definition' && symbolOf(file, origin.node) ? fixtureCall(origin.node) : undefined;
    const alias = call && plainString(keywordOf(call, 'name'));
    if (alias) facts.exports.push([alias, bindingValue(file, binding)]);
    if (name.startsWith('pytest_') || (call && keywordOf(call, 'autouse'))) around.push(bindingValue(file, binding));
  }
  if (isConftest && around.length > 0)
    facts.exports.push([AROUND_EVERY_TEST, make('internal', make('either', ...around, above))]);
}

export const hooks: PythonHooks = {
  definition: referToFixtures,
  givesYielded: (definition) => decoratorNames(definition).includes('fixture'),
  markerModules: /^pytest\b/,
  finish: linkConftests,
};
