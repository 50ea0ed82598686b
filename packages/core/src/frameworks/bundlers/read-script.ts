// Finds a tool's settings in a config that is code. They are looked for by name anywhere in the file, so that it does
// not matter which functions wrap the config: `defineConfig`, `merge`, `withPlugins`, a function of the mode.
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { findDeclaration } from '../../languages/typescript/extract/scopes.js';
import { dottedName, memberAccess, nameText, uncast } from '../../languages/typescript/extract/syntax.js';
import { pushTo } from '../../support/collections.js';
import { argumentsOf, evaluate, type Reader } from './evaluate.js';
import { recordSettings } from './rules.js';
import { type SettingKind, settingKind, TEST_SECTIONS, toolOf } from './tools.js';
import { listOf, type Options, objectOf, type Setting, textsOf } from './values.js';

const STEPS_PER_SETTING = 20_000;
const ADDS_ITEMS = /^(push|unshift|add|prepend)$/;

export function descend(node: Ts.Node, visit: (node: Ts.Node) => boolean): void {
  if (visit(node)) ts.forEachChild(node, (child) => descend(child, visit));
}

/** What is assigned to a node, if it is the left side of an assignment. */
function assignedTo(node: Ts.Node): Ts.Node | undefined {
  const { parent } = node;
  if (!ts.isBinaryExpression(parent) || parent.left !== node) return undefined;
  const { kind } = parent.operatorToken;
  return kind >= Kind.FirstAssignment && kind <= Kind.LastAssignment ? parent.right : undefined;
}

/** `alias.set('@', src).set(…)` as webpack-chain has it, and `list.push(…)`. */
function addedByMethod(reader: Reader, name: string, call: Ts.CallExpression): Options {
  if (!ADDS_ITEMS.test(name) && !/^(set|merge|delete|clear)$/.test(name)) return [];
  const args = argumentsOf(reader, call);
  const [first = [], second = []] = args;
  const further = addedTo(reader, call);
  if (name === 'set') return [objectOf(textsOf(first).map((key) => [key, second])), ...further];
  return [...(ADDS_ITEMS.test(name) ? [listOf(args)] : name === 'merge' ? first : []), ...further];
}

/** What the code around a mention of an object or a list puts into it. */
export function addedTo(reader: Reader, mention: Ts.Node): Options {
  const { parent } = mention;
  const assigned = assignedTo(mention);
  if (assigned) return evaluate(reader, assigned);
  if (uncast(parent) === uncast(mention)) return addedTo(reader, parent);
  if (
    ts.isCallExpression(parent) &&
    parent.arguments[0] === mention &&
    dottedName(parent.expression) === 'Object.assign'
  )
    return parent.arguments.slice(1).flatMap((source) => evaluate(reader, source));
  const isMember = ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent);
  if (!isMember || parent.expression !== mention) return [];
  if (ts.isCallExpression(parent.parent) && parent.parent.expression === parent)
    return addedByMethod(reader, memberAccess(parent)?.name ?? '', parent.parent);
  const value = assignedTo(parent);
  if (!value) return [];
  const keys = ts.isPropertyAccessExpression(parent) ? [parent.name.text] : evaluate(reader, parent.argumentExpression);
  return [objectOf(textsOf(keys).map((key) => [key, evaluate(reader, value)]))];
}

function mentionsIn(file: FileContext): Map<Ts.Node, Ts.Node[]> {
  const mentions = new Map<Ts.Node, Ts.Node[]>();
  descend(file.source, (node) => {
    const isMention = ts.isIdentifier(node) && (node.parent as Ts.NamedDeclaration).name !== node;
    const declaration = isMention ? findDeclaration(file, node.text, node, 'value') : undefined;
    if (declaration) pushTo(mentions, declaration, node);
    return true;
  });
  return mentions;
}

/** The names of the properties that a node stands in, nearest first. */
function keysAround(node: Ts.Node): string[] {
  const keys: string[] = [];
  for (let above = node.parent; above; above = above.parent) {
    const owner = ts.isBinaryExpression(above) ? memberAccess(above.left)?.at : (above as Ts.NamedDeclaration).name;
    keys.push(...[nameText(owner) ?? []].flat());
  }
  return keys;
}

/** The setting that a node makes, if it makes one: `alias: …`, `config.resolve.alias = …` or `addWebpackAlias(…)`. */
function settingAt(reader: Reader, node: Ts.Node): { kind: SettingKind; value: Options } | undefined {
  const read = (
    parent: string | undefined,
    key: string | undefined,
    value: () => Options,
  ): ReturnType<typeof settingAt> => {
    const kind = key === undefined ? undefined : settingKind(reader.tool, parent, key);
    return kind && { kind, value: value() };
  };
  if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) {
    const value = ts.isPropertyAssignment(node) ? node.initializer : node.name;
    return read(keysAround(node)[0], nameText(node.name), () => evaluate(reader, value));
  }
  if (ts.isCallExpression(node)) {
    const name = memberAccess(node.expression)?.name ?? nameText(node.expression);
    return read(undefined, `${name}()`, () => evaluate(reader, node.arguments[0]));
  }
  // `const { alias } = config.resolve` and `const alias = config.resolve.alias` are filled in afterwards.
  if (ts.isBindingElement(node))
    return read(undefined, nameText(node.propertyName ?? node.name), () => reader.laterValues(reader, node));
  const access = memberAccess(node);
  const added = (): Options =>
    ts.isVariableDeclaration(node.parent) ? reader.laterValues(reader, node.parent) : addedTo(reader, node);
  return access && read(memberAccess(access.receiver)?.name ?? nameText(access.receiver), access.name, added);
}

/** Makes readers of a file, each with a budget of its own. */
export function readersOf(file: FileContext, tool: Reader['tool']): () => Reader {
  const mentions = mentionsIn(file);
  const laterValues = (reader: Reader, declaration: Ts.Node): Options =>
    (mentions.get(declaration) ?? []).flatMap((mention) => addedTo(reader, mention));
  return () => ({ file, tool, laterValues, bound: new Map(), entered: [], budget: { steps: STEPS_PER_SETTING } });
}

export function readScriptConfig(file: FileContext): void {
  const tool = toolOf(file.path);
  if (!tool) return;
  const newReader = readersOf(file, tool);
  const settings: Setting[] = [];
  descend(file.source, (node) => {
    const found = settingAt(newReader(), node);
    if (!found) return true;
    const isForTests = keysAround(node).some((key) => TEST_SECTIONS.has(key));
    settings.push({ ...found, line: file.lineOf(node), isForTests });
    return false;
  });
  recordSettings(file.facts, file.path, tool, settings);
}
