// `belongsTo`, `hasOne`, `hasMany` and `belongsToMany`, as calls or as decorators.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelRef, ModelRelation } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type Traced } from '../../model/traced.js';
import { pluralOf } from './names.js';
import type { Reading } from './reading.js';
import { modelAt, nameOfModel } from './subjects.js';

export const ASSOCIATION = /^(belongsTo(Many)?|has(One|Many))$/i;

export interface Association {
  kind: string;
  source: ModelRef;
  target: ModelRef;
  alias?: string;
  /** The field that holds the key, where it is known. */
  key?: string;
  options: Map<string, Traced>;
}

function effectOfDelete(action: string | undefined): ModelRelation['onDelete'] {
  if (/^cascade$/i.test(action ?? '')) return 'delete';
  return /^set (null|default)$/i.test(action ?? '') ? 'write' : undefined;
}

/** A name, or an object that has it under a key. */
export const textOrMember = (file: FrameworkFile, value: Traced | undefined, key: string): string | undefined =>
  file.text(file.settle(value).kind === 'object' ? memberOf(value, key) : value);

function throughOf(reading: Reading, given: Traced | undefined): ModelRelation['through'] {
  const { file, subjects } = reading;
  const value = new Map(file.entries(given)).get('model') ?? given;
  const table = value?.kind === 'function' ? undefined : file.text(value);
  const model = modelAt(file, subjects, value);
  return table ? { table } : model ? { model } : undefined;
}

/** An association gives a relation to one model and a key to either, wherever those are declared. */
export function declareAssociation(reading: Reading, place: CodePlace, association: Association): void {
  const { file } = reading;
  const { source, target, alias, key, options } = association;
  const kind = association.kind.toLowerCase();
  const name = alias ?? (kind.endsWith('many') ? pluralOf(nameOfModel(target)) : nameOfModel(target));
  const onDelete = effectOfDelete(file.text(options.get('onDelete')));
  const add = (addsTo: ModelRef, relation: ModelRelation): void => {
    const field = relation.column;
    const column = file.text(new Map(file.entries(options.get('foreignKey'))).get('field'));
    const fields = field ? [{ name: field, column }] : [];
    file.model(place, { addsTo, fields, relations: [relation] });
  };
  if (kind === 'belongsto') add(source, { name, to: target, column: key, onDelete });
  else if (kind === 'belongstomany')
    add(source, { name, to: target, through: throughOf(reading, options.get('through')) });
  else {
    add(source, { name, to: target });
    // No code can spell this name: the other model has the key, but no way back.
    if (key || onDelete) add(target, { name: `${nameOfModel(source)} ${name}`, to: source, column: key, onDelete });
  }
}

/** `own` is the model that the file declares, which `this` means in a class that is no symbol. */
export function readAssociation(reading: Reading, call: Call, own: ModelRef | undefined): void {
  const { file, subjects } = reading;
  const source = modelAt(file, subjects, call.receiver) ?? own;
  const target = modelAt(file, subjects, call.args[0]);
  if (!source || !target) return;
  const options = new Map(file.entries(call.args[1]));
  const alias = textOrMember(file, options.get('as'), call.name.endsWith('Many') ? 'plural' : 'singular');
  const referred =
    call.name === 'hasMany' ? nameOfModel(source) : (alias ?? nameOfModel(call.name === 'hasOne' ? source : target));
  const key = textOrMember(file, options.get('foreignKey'), 'name') ?? `${referred}Id`;
  file.explain(call);
  declareAssociation(reading, call, { kind: call.name, source, target, alias, key, options });
}
