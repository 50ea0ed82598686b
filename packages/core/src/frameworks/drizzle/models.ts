// The columns, keys and indexes of a file's tables. Columns may be spread in from other files, so this waits for linking.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRelation } from '../../model/schema.js';
import { memberOf, type Traced, type TracedCall } from '../../model/traced.js';
import { flatItems } from '../containers/values.js';
import { snakeCase } from '../source-text/names.js';

export const DrizzleKey = {
  /** Provides the symbol and the name of each table that a file defines, with a space between. */
  tablesIn: (path: string): string => `drizzle tables in ${path}`,
  /** Provided by a file that has columns without a name spelled in snake case. */
  snakeCase: 'drizzle snake case',
} as const;

interface Step {
  name: string;
  call: TracedCall;
}

const MAX_STEPS = 20;

/** The calls of a chain, first to last, through the project's own helpers. */
function stepsOf(file: FrameworkFile, value: Traced): Step[] {
  const steps: Step[] = [];
  let call = file.settle(value);
  while (call.kind === 'call' && steps.length < MAX_STEPS) {
    const { callee } = call;
    const name = callee.kind === 'member' || callee.kind === 'foreign' ? callee.name.replace(/.*\./, '') : '';
    steps.unshift({ name, call });
    if (callee.kind !== 'member') break;
    call = file.settle(callee.holder);
  }
  return steps;
}

/** What a callback returns. Any other value is itself. */
function returned(file: FrameworkFile, value: Traced | undefined): Traced | undefined {
  const settled = value && file.settle(value);
  return settled?.kind === 'function' ? settled.returns : value;
}

const argumentOf = (steps: readonly Step[], wanted: string, position = 0): Traced | undefined =>
  steps.find(({ name }) => name === wanted)?.call.args[position];

/** `email` for `t.email` and `t.email.desc()`. */
function columnIn(value: Traced): string[] {
  if (value.kind === 'list') return value.parts.flatMap(columnIn);
  if (value.kind === 'call') return value.callee.kind === 'member' ? columnIn(value.callee.holder) : [];
  return value.kind === 'member' ? [value.name] : [];
}

function relationTo(
  file: FrameworkFile,
  key: ModelField,
  target: Traced | undefined,
  action: Traced | undefined,
): ModelRelation[] {
  const table = target?.kind === 'member' ? target.holder : undefined;
  const to = table?.kind === 'member' ? table.typed : table;
  if (to?.kind !== 'symbol') return [];
  const text = file.text(action) ?? '';
  const onDelete = text === 'cascade' ? 'delete' : text.startsWith('set ') ? 'write' : undefined;
  // Queries do not go through a key, so its name is one that none of them can spell.
  return [{ name: `${key.name} key`, to, column: key.column ?? key.name, onDelete, definesKey: true }];
}

type Parts = Required<Pick<ModelFact, 'fields' | 'relations' | 'constraints'>>;

function readColumn(file: FrameworkFile, parts: Parts, field: ModelField, value: Traced): void {
  const steps = stepsOf(file, value);
  const isSnakeCase = file.workspace.providers(DrizzleKey.snakeCase).length > 0;
  const own = steps[0]?.call.args[0];
  const column = (own && file.text(own)) || (isSnakeCase ? snakeCase(field.name) : field.name);
  parts.fields.push({ ...field, column });
  const target = returned(file, argumentOf(steps, 'references'));
  const action = memberOf(argumentOf(steps, 'references', 1), 'onDelete');
  parts.relations.push(...relationTo(file, { ...field, column }, target, action));
  if (field.line && steps.some(({ name }) => /^(?:unique|primaryKey|references)$/.test(name)))
    parts.constraints.push({ line: field.line, names: [field.name] });
}

/** `index('a').on(t.a)`, `primaryKey({ columns })`, `foreignKey({ columns, foreignColumns }).onDelete(…)` */
function readConstraint(file: FrameworkFile, parts: Parts, value: Traced, fallbackLine: number): void {
  const steps = stepsOf(file, value);
  const given = steps.flatMap(({ name, call }) => (name === 'where' ? [] : call.args));
  const options = new Map(given.flatMap((argument) => (argument.kind === 'object' ? argument.entries : [])));
  const names = [...given, options.get('columns')].flatMap((argument) => (argument ? columnIn(argument) : []));
  const call = file.calls.find(({ name, value: { id } }) => name === steps[0]?.name && id === steps[0].call.id);
  if (names.length > 0) parts.constraints.push({ line: call?.line ?? fallbackLine, names });
  const key = parts.fields.find(({ name }) => name === names[0]);
  const foreign = options.get('foreignColumns');
  if (key && foreign?.kind === 'list')
    parts.relations.push(...relationTo(file, key, foreign.parts[0], argumentOf(steps, 'onDelete')));
}

export function readModels(file: FrameworkFile): void {
  const { path } = file;
  const tables = file.workspace.providers(DrizzleKey.tablesIn(path));
  const lines = new Map((tables.length > 0 ? file.symbols : []).map(({ name, startLine }) => [name, startLine]));
  for (const { value } of tables) {
    const [from = '', ...table] = value.split(' ');
    const line = lines.get(from) ?? 1;
    const definition = stepsOf(file, { kind: 'symbol', path, symbol: from }).find(({ call }) => call.args.length > 1);
    const [, columns, extra] = definition?.call.args ?? [];
    const parts: Parts = { fields: [], relations: [], constraints: [] };
    for (const [name, column] of file.entries(returned(file, columns))) {
      const symbol = lines.has(`${from}.${name}`) ? `${from}.${name}` : undefined;
      if (name !== '...') readColumn(file, parts, { name, symbol, line: lines.get(symbol ?? from) }, column);
    }
    const config = returned(file, extra);
    const named = file.entries(config).map(([, one]) => one);
    for (const one of config && named.length === 0 ? flatItems(file, config) : named)
      readConstraint(file, parts, one, line);
    file.model({ from, line }, { table: table.join(' '), ...parts });
  }
}
