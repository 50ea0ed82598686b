// Entities: classes with decorators, and `EntitySchema`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelField, ModelRef, ModelRelation } from '../../model/schema.js';
import type { Given, SymbolRef, Traced, TracedCall, Tracer } from '../../model/traced.js';
import { foreignName, holderOf } from '../containers/values.js';
import { nameOf, optionOf, textOption, textsIn } from '../model-values/values.js';
import { snakeCase } from '../source-text/names.js';
import { columnOf, embeddedColumnOf, joinTableOf, keyColumnOf, TYPEORM } from './names.js';

const ENTITY = /^(View|Child)?Entity$/;
const COLUMN = /^(?!Join|Virtual)\w*Column$/;
const RELATION = /^(One|Many)To(One|Many)$/;
const LISTENER = /^(Before|After)[A-Z]/;

/** One of TypeORM's decorators, which the project's own may have returned. */
function decoratorOf(tracer: Tracer, symbol: SymbolRef, names: RegExp): TracedCall | undefined {
  return tracer
    .decoratorsOf(symbol)
    .flatMap((one) => (one.callee.kind === 'symbol' ? tracer.find(one, isTypeOrmCall) : [one]))
    .filter((one) => one.kind === 'call')
    .find(({ callee }) => names.test(foreignName(callee, TYPEORM) ?? ''));
}

const isTypeOrmCall = (value: Traced): boolean =>
  value.kind === 'call' && foreignName(value.callee, TYPEORM) !== undefined;

const optionsIn = (tracer: Tracer, call: TracedCall | undefined): Traced | undefined =>
  call?.args.findLast((one) => tracer.entries(one).length > 0);

export const isEntity = (tracer: Tracer, type: SymbolRef): boolean => decoratorOf(tracer, type, ENTITY) !== undefined;

export const projectBasesOf = (tracer: Tracer, type: SymbolRef): SymbolRef[] =>
  tracer.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : []));

export const manyToManyOf = (tracer: Tracer, type: SymbolRef): string[] =>
  [...tracer.members(type)].flatMap(([name, member]) => (decoratorOf(tracer, member, /^ManyToMany$/) ? [name] : []));

function tableOf(tracer: Tracer, type: SymbolRef): string | undefined {
  const entity = decoratorOf(tracer, type, /^(View)?Entity$/);
  if (!entity) return undefined;
  const options = optionsIn(tracer, entity);
  const given = entity.args[0] === options ? textOption(tracer, options, 'name') : tracer.text(entity.args[0]);
  const name = given ?? snakeCase(nameOf({ kind: 'symbol', ...type }));
  const schema = textOption(tracer, options, 'schema');
  return schema ? `${schema}.${name}` : name;
}

const resultOf = (tracer: Tracer, value: Given): Traced => {
  const settled = tracer.settle(value);
  return settled.kind === 'function' ? settled.returns : settled;
};

/** `() => User`, or the entity's name. */
function targetOf(tracer: Tracer, value: Given): ModelRef | undefined {
  const target = resultOf(tracer, value);
  return target.kind === 'symbol' ? target : tracer.text(target);
}

function fieldsOf(file: FrameworkFile, name: string, member: SymbolRef, depth = 0): ModelField[] {
  const column = decoratorOf(file, member, COLUMN);
  // The project's own decorator may apply TypeORM's in ways that do not show.
  const made =
    column ?? file.decoratorsOf(member).find((one) => one.callee.kind === 'symbol' && COLUMN.test(nameOf(one)));
  if (!made) return [];
  const options = optionsIn(file, made);
  const embedded = made.args[0]?.kind === 'function' ? made.args[0].returns : undefined;
  if (embedded?.kind !== 'symbol') return [{ name, column: textOption(file, options, 'name') ?? columnOf(file, name) }];
  const prefix = textOption(file, options, 'prefix') ?? name;
  return (depth > 3 ? [] : [...file.members(embedded)])
    .flatMap(([inner, symbol]) => fieldsOf(file, inner, symbol, depth + 1))
    .map((field) => embeddedColumnOf(file, prefix === 'false' ? '' : prefix, field.column ?? field.name))
    .map((column) => ({ name: column, column }));
}

function throughOf(file: FrameworkFile, type: SymbolRef, name: string, to: ModelRef): string | undefined {
  const member = file.members(type).get(name);
  const joinTable = member && decoratorOf(file, member, /^JoinTable$/);
  if (!joinTable) return undefined;
  const plainTable = (model: ModelRef): string =>
    typeof model === 'string' ? model : (tableOf(file, model)?.split('.').at(-1) ?? model.symbol);
  return textOption(file, joinTable.args[0], 'name') ?? joinTableOf(plainTable(type), name, plainTable(to));
}

function behaviourOf(file: FrameworkFile, options: Given): Pick<ModelRelation, 'onDelete' | 'cascades'> {
  const cascade = textsIn(file, optionOf(file, options, 'cascade')).join(' ');
  const onDelete = textOption(file, options, 'onDelete') ?? '';
  return {
    onDelete: onDelete === 'CASCADE' ? 'delete' : /^(SET |DEFAULT)/.test(onDelete) ? 'write' : undefined,
    cascades: [
      ...(/true|insert|update/.test(cascade) ? ['write' as const] : []),
      ...(/true|(^| )remove/.test(cascade) ? ['delete' as const] : []),
    ],
  };
}

function keyOf(file: FrameworkFile, name: string, joinColumn: Given): string {
  const [first] = file.items(joinColumn);
  return (
    textOption(file, first, 'name') ?? keyColumnOf(file, name, textOption(file, first, 'referencedColumnName') ?? 'id')
  );
}

function relationOf(file: FrameworkFile, type: SymbolRef, name: string, member: SymbolRef): ModelRelation | undefined {
  const made = decoratorOf(file, member, RELATION);
  const to = made && targetOf(file, made.args[0]);
  if (!made || !to) return undefined;
  const kind = foreignName(made.callee, TYPEORM);
  const { onDelete, cascades } = behaviourOf(file, optionsIn(file, made));
  const joinColumn = decoratorOf(file, member, /^JoinColumn$/);
  if (kind === 'ManyToOne' || (kind === 'OneToOne' && joinColumn))
    return { name, to, onDelete, cascades, column: keyOf(file, name, joinColumn?.args[0]) };
  if (kind !== 'ManyToMany') return { name, to, cascades };
  const inverse = resultOf(file, made.args[1]);
  const table =
    throughOf(file, type, name, to) ??
    (typeof to === 'string' ? undefined : throughOf(file, to, file.text(inverse) ?? nameOf(inverse), type));
  return { name, to, cascades, through: table ? { table } : undefined };
}

function constraintOf(
  file: FrameworkFile,
  { from, line, args }: Call,
  type: string,
): { line: number; names: string[] } {
  const listed = args.map((one) => resultOf(file, one)).find(({ kind }) => kind === 'list');
  const names = file.items(listed).map((item) => file.text(item) ?? nameOf(item));
  return { line, names: listed || from === type ? names : [from.slice(type.length + 1)] };
}

function readClass(file: FrameworkFile, symbol: string, decorators: readonly Call[]): void {
  const type = { path: file.path, symbol };
  const table = tableOf(file, type);
  const bases = projectBasesOf(file, type);
  const lines = new Map(file.symbols.map(({ name, startLine }) => [name, startLine]));
  const fields: ModelField[] = [];
  const relations: ModelRelation[] = [];
  for (const [name, member] of file.members(type)) {
    if (member.path !== file.path || member.symbol !== `${symbol}.${name}`) continue;
    const place = { symbol: member.symbol, line: lines.get(member.symbol) };
    const relation = relationOf(file, type, name, member);
    fields.push(...fieldsOf(file, name, member).map((field) => ({ ...field, ...place })));
    if (relation) relations.push(relation);
    if (relation?.column) fields.push({ name, column: relation.column, ...place });
  }
  if (fields.length + relations.length === 0 && !isEntity(file, type)) return;
  const constraints = decorators
    .filter(({ name }) => /^(Index|Unique)$/.test(name))
    .map((decorator) => constraintOf(file, decorator, symbol));
  const place = { from: symbol, line: lines.get(symbol) ?? 1 };
  file.model(place, { table, bases, copiesBases: true, fields, relations, constraints });
  for (const decorator of decorators) {
    if (!foreignName(decorator.target, TYPEORM)) continue;
    file.explain(decorator);
    if (LISTENER.test(decorator.name)) file.runsWithClass(decorator.from);
  }
}

export function readEntities(file: FrameworkFile): void {
  const isRelevant = ({ name }: Call): boolean => /(Entity|Column|To(One|Many))$/.test(name);
  const classes = new Set(file.decorators.filter(isRelevant).map((decorator) => holderOf(file, decorator)));
  for (const symbol of classes) {
    const own = file.decorators.filter(({ from }) => from === symbol || from.startsWith(`${symbol}.`));
    readClass(file, symbol, own);
  }
}

export function readEntitySchema(file: FrameworkFile, call: Call): void {
  const [schema] = call.args;
  const target = optionOf(file, schema, 'target');
  const name = textOption(file, schema, 'name') ?? (target && nameOf(target));
  if (!name) return;
  const table = textOption(file, schema, 'tableName') ?? snakeCase(name);
  const fields = file
    .entries(optionOf(file, schema, 'columns'))
    .map(([field, options]) => ({ name: field, column: textOption(file, options, 'name') ?? columnOf(file, field) }));
  const relations = file.entries(optionOf(file, schema, 'relations')).flatMap(([field, options]): ModelRelation[] => {
    const to = targetOf(file, optionOf(file, options, 'target'));
    if (!to) return [];
    const [joinColumn, joinTable] = ['joinColumn', 'joinTable'].map((key) => optionOf(file, options, key));
    const hasKey = joinColumn || textOption(file, options, 'type') === 'many-to-one';
    const { onDelete, cascades } = behaviourOf(file, options);
    if (hasKey) return [{ name: field, to, onDelete, cascades, column: keyOf(file, field, joinColumn) }];
    const other = typeof to === 'string' ? to : to.symbol;
    const through = joinTable && { table: textOption(file, joinTable, 'name') ?? joinTableOf(table, field, other) };
    return [{ name: field, to, cascades, through }];
  });
  file.model(call, { table, aliases: [name], fields, relations });
  file.explain(call);
}
