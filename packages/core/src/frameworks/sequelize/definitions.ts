// Models that are declared by a call: `sequelize.define('User', fields)` and `User.init(fields)`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRef } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type SymbolRef, type Traced } from '../../model/traced.js';
import { textOrMember } from './associations.js';
import type { Reading } from './reading.js';
import { declareScopes, opened, scopesIn } from './scopes.js';
import { type Settings, settingsOf } from './settings.js';
import { classOf, isDefinition, lastName } from './subjects.js';

type Declared = Omit<ModelFact, keyof CodePlace>;

/** It is worked out in the program, and has no column. */
export function isVirtual(file: FrameworkFile, attribute: Traced | undefined): boolean {
  const type = new Map(file.entries(attribute)).get('type') ?? attribute;
  return type !== undefined && lastName(type.kind === 'call' ? type.callee : type) === 'VIRTUAL';
}

const fieldsOfIndex = (file: FrameworkFile, fields: Traced | undefined): string[] =>
  file.items(fields).flatMap((one) => textOrMember(file, one, 'name') ?? textOrMember(file, one, 'attribute') ?? []);

/** What follows from a model's options, however it is declared. `stamps` are the fields that stand for timestamps. */
export function fromSettings(
  { file }: Reading,
  place: CodePlace,
  name: string,
  settings: Settings,
  { hasKey, stamps = new Map() }: { hasKey: boolean; stamps?: Map<string, string> },
): Declared {
  const table = settings.tableOf(name);
  if (!table) {
    const reason = 'declares a model whose table has a computed name';
    file.unknown({ code: 'computed_table', line: place.line, reason, scope: 'tables' });
  }
  const stamp = (role: string): string[] => {
    const given = stamps.get(role) ?? settings.text(role) ?? 'true';
    const isOff = given === 'false' || (settings.text('timestamps') === 'false' && stamps.size === 0);
    return isOff ? [] : [given === 'true' ? role : given];
  };
  const [softDelete] = settings.text('paranoid') === 'true' || stamps.has('deletedAt') ? stamp('deletedAt') : [];
  const implied = [...(hasKey ? [] : ['id']), ...stamp('createdAt'), ...stamp('updatedAt'), softDelete ?? []].flat();
  return {
    table,
    aliases: [name],
    copiesBases: true,
    isUnderscored: settings.isUnderscored,
    softDelete,
    fields: implied.map((field) => ({ name: field })),
    constraints: file
      .items(settings.value('indexes'))
      .map((index) => ({ line: place.line, names: fieldsOfIndex(file, memberOf(index, 'fields')) })),
  };
}

function declare(reading: Reading, call: Call, name: string, [attributes, options]: Traced[], type?: SymbolRef): void {
  const { file, source } = reading;
  const settings = settingsOf(file, [options]);
  const own = type?.path === file.path ? type.symbol : undefined;
  const entries = file.entries(attributes).filter(([, attribute]) => !isVirtual(file, attribute));
  const option = (attribute: Traced, key: string): string | undefined =>
    file.text(new Map(file.entries(attribute)).get(key));
  const fields = entries.map(([field, attribute]): ModelField => {
    const symbol = own ? file.symbols.find((one) => one.name === `${own}.${field}`)?.name : undefined;
    const column = option(attribute, 'field');
    return { name: field, column, symbol, line: source.lineOfKey(field, call.line) };
  });
  const hasKey = entries.some(([, attribute]) => option(attribute, 'primaryKey') === 'true');
  const modelName = settings.text('modelName') ?? name;
  const model = fromSettings(reading, call, modelName, settings, { hasKey });
  model.fields.unshift(...fields);
  file.model(call, { ...model, aliases: [modelName, name], bases: type && [type] });
  if (type) file.model(call, { ...model, addsTo: type });
  // A getter or a validator in there belongs to the symbol around it, but a hook may be declared anywhere.
  if (!settings.value('hooks')) file.explain(call);
  const scopes = scopesIn(reading, settings.value('scopes')).flatMap(([, scope]) => scope);
  const subject = { on: { model: type ?? modelName } };
  declareScopes(reading, call, subject, [...opened(reading, settings.value('defaultScope')), ...scopes]);
}

/** Gives the model, if the call declares one. */
export function readDefinition(reading: Reading, call: Call): ModelRef | undefined {
  const { file, subjects } = reading;
  if (call.name === 'define') {
    if (!isDefinition(file, call.value)) return undefined;
    const name = file.text(call.args[0]);
    const reason = 'declares a model whose name is computed';
    if (name) declare(reading, call, name, call.args.slice(1));
    else file.unknown({ code: 'unknown_model', line: call.line, reason, scope: 'tables' });
    return name;
  }
  if (call.args.length !== 2) return undefined;
  const type = subjects.of(call.receiver).map(classOf)[0];
  const options = new Map(file.entries(call.args[1]));
  if (!type && !options.has('sequelize')) return undefined;
  const name = type?.symbol ?? (lastName(call.receiver) || file.text(options.get('modelName')));
  if (name) declare(reading, call, name, call.args, type);
  return type ?? name;
}
