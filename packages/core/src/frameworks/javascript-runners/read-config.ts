// Works out what a runner's config exports. What it takes from other files stays a name, which `configs.ts` follows.
import { nameOf } from '../../files/paths.js';
import { Kind, type Ts, ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { dottedName, memberAccess, nameText } from '../../languages/typescript/extract/syntax.js';
import { COMPUTED } from '../../languages/typescript/resolve/alias-rules.js';
import { evaluate, type Reader } from '../bundlers/evaluate.js';
import { addedTo, descend, readersOf } from '../bundlers/read-script.js';
import {
  combine,
  type Entry,
  isKind,
  listOf,
  type Options,
  objectOf,
  resolvePaths,
  UNKNOWN,
  type Value,
} from '../bundlers/values.js';
import {
  addSetupImports,
  CONFIG_KEY,
  type ConfigFacts,
  LITERAL,
  MERGED,
  SETUP_KEY,
  stringsOf,
} from './config-facts.js';
import { isRunnerConfig, isScript, isTestFile } from './files.js';

const RUNNER_NAME = /^(vitest|jest|playwright|cypress)[.-]/;
/** Shows a file of any name to be a config, or a part of one. */
const RUNNER_SETTING = /\b(setupFiles\w*|test(Match|Regex|PathIgnorePatterns)) ?[:=]|['"]vitest\/config['"]/;
const MAX_VALUES = 20_000;

/** A function that is not known is taken to add to the configs that it is given, as `withPlugin(config)` does. */
function unknownCall(callee: Value, args: Options[]): Options {
  const name = isKind(callee, 'foreign') ? callee.name : '';
  // A helper of such a name makes a path, from a folder that only it knows.
  if (/\b(join|resolve)$/.test(name)) return combine([UNKNOWN, ...args], resolvePaths);
  const merge = (parts: Options[]): Options => [objectOf(parts.map((part) => [MERGED, part]))];
  if (/^[^.].*\.(define(Config|Project|Workspace)|mergeConfig)$/.test(name))
    return args.length === 1 ? args.flat() : merge(args);
  const configs = args.filter((options) => options.some((value) => typeof value === 'object'));
  return merge([[callee], ...configs]);
}

interface Storing {
  /** How many more may be stored. */
  values: number;
  /** The keys that the code sets afterwards, as by `config.test.exclude = []`. */
  changed: ReadonlySet<string>;
}

/** As JSON can hold it. A function that stands for a config gives its result; one that a setting holds is not called. */
function stored(options: Options, storing: Storing, isConfig = true): Options {
  return options.flatMap((value): Options => {
    if (storing.values-- <= 0) return UNKNOWN;
    if (value instanceof RegExp) return [objectOf([[LITERAL, [String(value)]]])];
    if (isKind(value, 'function')) return isConfig ? stored(value.call([UNKNOWN]), storing, false) : UNKNOWN;
    if (isKind(value, 'list')) return [listOf(value.items.map((item) => stored(item, storing)))];
    if (!isKind(value, 'object')) return [value];
    const entries = value.entries.map(([key, held]): Entry => {
      const isChanged = storing.changed.has(key) && !held.some((one) => isKind(one, 'object'));
      return [key, [...stored(held, storing, key === MERGED), ...(isChanged ? UNKNOWN : [])]];
    });
    return [objectOf(entries)];
  });
}

/** The name that each export of a statement has, and the node that gives its value. */
function exportsOf(statement: Ts.Statement): [name: string, node: Ts.Node][] {
  if (ts.isExportAssignment(statement)) return [['default', statement.expression]];
  if (ts.isExportDeclaration(statement) && statement.exportClause && ts.isNamedExports(statement.exportClause))
    return statement.exportClause.elements.map(({ name, propertyName }) => [name.text, propertyName ?? name]);
  if (ts.isExpressionStatement(statement) && ts.isBinaryExpression(statement.expression)) {
    const match = /^(?:module\.exports|(?:module\.)?exports\.(\w+))$/.exec(dottedName(statement.expression.left) ?? '');
    return match ? [[match[1] ?? 'default', statement.expression.right]] : [];
  }
  const has = (kind: Ts.SyntaxKind): boolean =>
    ts.canHaveModifiers(statement) && (ts.getModifiers(statement) ?? []).some((one) => one.kind === kind);
  if (!has(Kind.ExportKeyword)) return [];
  if (ts.isFunctionDeclaration(statement) && statement.name)
    return [[has(Kind.DefaultKeyword) ? 'default' : statement.name.text, statement.name]];
  if (!ts.isVariableStatement(statement)) return [];
  return statement.declarationList.declarations.map(({ name }) => [nameText(name) ?? COMPUTED, name]);
}

/** What a node puts into a setting for set-up files: `setupFiles: …`, or `config.test.setupFiles.push(…)`. */
function setupsAt(node: Ts.Node, newReader: () => Reader): Options {
  if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) {
    const value = ts.isPropertyAssignment(node) ? node.initializer : node.name;
    return SETUP_KEY.test(nameText(node.name) ?? '') ? evaluate(newReader(), value) : [];
  }
  return SETUP_KEY.test(memberAccess(node)?.name ?? '') ? addedTo(newReader(), node) : [];
}

export function readScriptConfig(file: FileContext): void {
  const { path, source, facts } = file;
  const isConfig = isRunnerConfig(path);
  const mayBePart = (): boolean => RUNNER_NAME.test(nameOf(path)) || RUNNER_SETTING.test(source.text);
  if (!isConfig && (!isScript(path) || isTestFile(path) || !mayBePart())) return;
  const plainReader = readersOf(file, { settings: {} });
  const newReader = (): Reader => ({ ...plainReader(), unknownCall });
  const setups: string[] = [];
  const changed = new Set<string>();
  descend(source, (node) => {
    const paths = stringsOf(setupsAt(node, newReader));
    if (isConfig && paths.length > 0) addSetupImports(facts, path, paths, file.lineOf(node));
    setups.push(...paths);
    const member = memberAccess(node)?.name;
    if (member && (ts.isDeleteExpression(node.parent) || addedTo(newReader(), node).length > 0)) changed.add(member);
    return true;
  });
  const exports = source.statements.flatMap((statement) =>
    exportsOf(statement).map(([name, node]): Entry => {
      const from = ts.isExportDeclaration(statement) ? nameText(statement.moduleSpecifier) : undefined;
      if (from) return [name, [{ kind: 'foreign', name: `${from}.${nameText(node)}` }]];
      return [name, stored(evaluate(newReader(), node), { values: MAX_VALUES, changed })];
    }),
  );
  const config: ConfigFacts = { exports, setups };
  facts.provides.push([CONFIG_KEY, JSON.stringify(config)]);
}
