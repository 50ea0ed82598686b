// Model classes, and what the decorators of sequelize-typescript say of them.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelField } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type SymbolRef, type Traced } from '../../model/traced.js';
import { foreignName } from '../containers/values.js';
import { ASSOCIATION, declareAssociation, textOrMember } from './associations.js';
import { fromSettings, isVirtual } from './definitions.js';
import type { Reading } from './reading.js';
import { declareScopes, opened, scopesIn } from './scopes.js';
import { settingsOf } from './settings.js';
import { basesOf, modelAt, nameOfModel, SEQUELIZE } from './subjects.js';

const STAMP = /^(Created|Updated|Deleted)At$/;
/** Sequelize calls these itself where a model overrides them. */
const OVERRIDDEN = /^(toJSON|get|set|save|update|destroy|restore|validate|reload|build|create|findAll|findOne|count)$/;

/** By name: the arguments of each of Sequelize's decorators on a symbol. */
function decorationsOf(file: FrameworkFile, symbol: SymbolRef): Map<string | undefined, Traced[]> {
  return new Map(file.decoratorsOf(symbol).map(({ callee, args }) => [foreignName(callee, SEQUELIZE), args]));
}

/** The field of `holder` that is marked as a foreign key to `other`. */
function keyTo({ file, subjects }: Reading, holder: SymbolRef, other: string): string | undefined {
  const refers = (member: SymbolRef): boolean => {
    const model = modelAt(file, subjects, decorationsOf(file, member).get('ForeignKey')?.[0]);
    return model !== undefined && nameOfModel(model) === other;
  };
  return [...file.members(holder)].find(([, member]) => refers(member))?.[0];
}

function readRelation(reading: Reading, source: SymbolRef, decorator: Call, kind: string): void {
  const { file, subjects } = reading;
  const [first, second] = decorator.args;
  const target = modelAt(file, subjects, first);
  if (!target) return;
  const options = new Map(file.entries(second));
  if (kind === 'BelongsToMany' && second && !options.has('through')) options.set('through', second);
  const [holder, other] = kind === 'BelongsTo' ? [source, target] : [target, source];
  const given = options.size > 0 ? textOrMember(file, options.get('foreignKey'), 'name') : file.text(second);
  const key = given ?? (typeof holder === 'string' ? undefined : keyTo(reading, holder, nameOfModel(other)));
  const alias = file.text(options.get('as')) ?? decorator.from.slice(source.symbol.length + 1);
  declareAssociation(reading, decorator, { kind, source, target, alias, key, options });
}

function readTable(reading: Reading, type: SymbolRef, place: CodePlace, line: SymbolRef[], fields: ModelField[]): void {
  const { file } = reading;
  const settings = settingsOf(
    file,
    line.toReversed().map((one) => decorationsOf(file, one).get('Table')?.[0]),
  );
  const stamps = new Map<string, string>();
  const declared = new Set<string>();
  let hasKey = false;
  for (const [name, member] of file.members(type)) {
    const decorations = decorationsOf(file, member);
    const stamp = [...decorations.keys()].find((one) => STAMP.test(one ?? ''));
    if (stamp) stamps.set(stamp.charAt(0).toLowerCase() + stamp.slice(1), name);
    if (stamp || decorations.has('Column')) declared.add(name);
    const column = new Map(file.entries(decorations.get('Column')?.[0]));
    hasKey ||= decorations.has('PrimaryKey') || file.text(column.get('primaryKey')) === 'true';
  }
  const model = fromSettings(reading, place, settings.text('modelName') ?? type.symbol, settings, { hasKey, stamps });
  const implied = model.fields
    .filter(({ name }) => !declared.has(name))
    .map((field) => ({
      ...field,
      symbol: file.symbols.find(({ name }) => name === `${type.symbol}.${field.name}`)?.name,
    }));
  const indexed = file.decorators.filter(
    ({ name, from }) => /^(Index|Unique)$/.test(name) && fields.some(({ symbol }) => symbol === from),
  );
  file.model(place, {
    ...model,
    bases: line.slice(1),
    fields: [...fields, ...implied],
    constraints: [
      ...(model.constraints ?? []),
      ...indexed.map(({ line, from }) => ({ line, names: [from.slice(type.symbol.length + 1)] })),
    ],
  });
}

function readClass(reading: Reading, type: SymbolRef, place: CodePlace): void {
  const { file } = reading;
  const members = file.symbols.filter(({ parent }) => parent === type.symbol);
  const fields = new Map<string, ModelField>();
  const subject = { on: { model: type } };
  let hasTable = false;
  for (const decorator of file.decorators) {
    const { from, line } = decorator;
    const member = members.find(({ name }) => name === from);
    const kind = member || from === type.symbol ? foreignName(decorator.target, SEQUELIZE) : undefined;
    if (!kind) continue;
    file.explain(decorator);
    const [first] = decorator.args;
    const name = from.slice(type.symbol.length + 1);
    if (member && member.kind !== 'property') file.runsWithClass(from);
    if (kind === 'Table') hasTable = true;
    else if (kind === 'DefaultScope') declareScopes(reading, decorator, subject, opened(reading, first));
    else if (kind === 'Scopes')
      declareScopes(
        reading,
        decorator,
        subject,
        scopesIn(reading, first).flatMap(([, scope]) => scope),
      );
    else if (ASSOCIATION.test(kind)) readRelation(reading, type, decorator, kind);
    else if (kind === 'Column' ? !isVirtual(file, first) : STAMP.test(kind) && !fields.has(name)) {
      const column = file.settle(first).kind === 'object' ? file.text(memberOf(first, 'field')) : undefined;
      fields.set(name, { name, column, symbol: from, line });
    }
  }
  for (const { name } of members) if (OVERRIDDEN.test(name.slice(type.symbol.length + 1))) file.runsWithClass(name);
  const bases = basesOf(file, type);
  if (hasTable) readTable(reading, type, place, [type, ...bases], [...fields.values()]);
  else file.model(place, { bases, copiesBases: true, fields: [...fields.values()] });
}

export function readClasses(reading: Reading): void {
  const { file, subjects } = reading;
  for (const { name, kind, startLine } of file.symbols) {
    const type = { path: file.path, symbol: name };
    if (kind === 'class' && subjects.isModel(type)) readClass(reading, type, { from: name, line: startLine });
  }
}
