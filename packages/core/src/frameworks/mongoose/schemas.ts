// Schemas, which are models without a table, and the calls that register them under a name.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelFact, ModelField, ModelRelation } from '../../model/schema.js';
import type { Given, SymbolRef, Traced, TracedCall, Tracer } from '../../model/traced.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { foreignName, metadataOf } from '../containers/values.js';
import { keysOf, nameOf, noteUnknownModel, optionOf, receiverOf, textOption } from '../model-values/values.js';
import { collectionOf, MONGOOSE, registered } from './names.js';
import { modelName, modelOf } from './subjects.js';

type Shape = Pick<ModelFact, 'fields' | 'relations' | 'bases'>;

const isSchema = (value: Traced): boolean => value.kind === 'call' && /^(Schema|createForClass)$/.test(nameOf(value));

const schemaIn = (tracer: Tracer, value: Given): TracedCall | undefined =>
  tracer.find(value, isSchema).find((one) => one.kind === 'call');

/** The references at a path, and in the lists at it. */
function relationsAt(tracer: Tracer, name: string, definition: Given): ModelRelation[] {
  const [options] = tracer.items(definition);
  const [inner] = tracer.items(optionOf(tracer, options, 'type'));
  const ref = optionOf(tracer, options, 'ref') ?? optionOf(tracer, inner, 'ref');
  const to = modelName(tracer, ref?.kind === 'function' ? ref.returns : ref);
  return to ? [{ name, to: registered(to), column: name }] : [];
}

function impliedFields(tracer: Tracer, options: Given): ModelField[] {
  const stamps = optionOf(tracer, options, 'timestamps');
  const names = stamps && tracer.text(stamps) !== 'false' ? ['createdAt', 'updatedAt'] : [];
  return ['_id', ...names.map((name) => textOption(tracer, stamps, name)?.replace(/^true$/, name) ?? name)]
    .filter((name) => name !== 'false')
    .map((name) => ({ name }));
}

/** Values have no lines, so a path is looked for in the text: the least indented key of that name below the call. */
function lineFinder({ workspace, path }: FrameworkFile, start: number): (name: string) => number | undefined {
  const lines = (workspace.read(path) ?? '').split('\n').slice(start - 1);
  const end = lines.findIndex((text, at) => at > 0 && /^[)}]/.test(text));
  return (name) => {
    const key = new RegExp(`^(\\s*)['"]?${escapeRegExp(name)}['"]?\\s*[:,]`);
    const indents = lines.slice(0, end < 0 ? undefined : end).map((text) => key.exec(text)?.[1]?.length ?? Infinity);
    const least = Math.min(...indents);
    return least === Infinity ? undefined : start + indents.indexOf(least);
  };
}

function shapeOf(
  tracer: Tracer,
  [paths, options]: readonly Traced[],
  lineOf?: (name: string) => number | undefined,
): Shape {
  const entries = tracer.entries(paths).map(([key, value]) => [key.split('.')[0] ?? key, value] as const);
  return {
    fields: [...entries.map(([name]) => ({ name, line: lineOf?.(name) })), ...impliedFields(tracer, options)],
    relations: entries.flatMap(([name, definition]) => relationsAt(tracer, name, definition)),
  };
}

/** The variable at the top of a file that holds a schema. */
function homeOf(tracer: Tracer, { id }: TracedCall): SymbolRef | undefined {
  const [, path = '', symbol = ''] = /^(.*)#(\S+) /.exec(id) ?? [];
  const held = symbol ? tracer.settle({ kind: 'symbol', path, symbol }) : undefined;
  return held?.kind === 'call' && held.id === id ? { path, symbol } : undefined;
}

export function readSchema(file: FrameworkFile, call: Call): void {
  if (!homeOf(file, call.value)) return;
  const isOwn = ({ name, receiver }: Call, method: string): boolean =>
    name === method && schemaIn(file, receiver)?.id === call.value.id;
  const constraints = file.calls
    .filter((other) => isOwn(other, 'index'))
    .map(({ line, args }) => ({ line, names: keysOf(file, args[0]) }));
  const added = file.calls
    .filter((other) => isOwn(other, 'add'))
    .map((other) => shapeOf(file, other.args.slice(0, 1), () => other.line));
  const shapes = [shapeOf(file, call.args, lineFinder(file, call.line)), ...added];
  const [fields, relations] = [shapes.flatMap((one) => one.fields), shapes.flatMap((one) => one.relations ?? [])];
  file.model(call, { fields, relations, constraints });
}

export function readClasses(file: FrameworkFile): void {
  const isOwn = ({ name, target }: Call): boolean => /^(Prop|Schema)$/.test(name) && !!foreignName(target, MONGOOSE);
  const decorators = file.decorators.filter(isOwn);
  for (const { name: symbol, startLine } of decorators.length > 0 ? file.symbols : []) {
    const type = { path: file.path, symbol };
    const props = decorators
      .filter(({ name, from }) => name === 'Prop' && from.slice(0, from.lastIndexOf('.')) === symbol)
      .map(({ from, line, args }) => ({ name: from.slice(symbol.length + 1), symbol: from, line, options: args[0] }));
    if (props.length === 0 && !decorators.some(({ name, from }) => name === 'Schema' && from === symbol)) continue;
    file.model(
      { from: symbol, line: startLine },
      {
        bases: file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : [])),
        fields: [
          ...props.map(({ options, ...field }) => field),
          ...impliedFields(file, metadataOf(file, type, MONGOOSE, /^Schema$/)),
        ],
        relations: props.flatMap(({ name, options }) => relationsAt(file, name, options)),
      },
    );
  }
  for (const decorator of decorators) file.explain(decorator);
}

function register(
  file: FrameworkFile,
  call: Call,
  name: string,
  given: Given,
  collection?: string,
  parent?: string,
): void {
  const schema = schemaIn(file, given);
  const [first] = schema?.args ?? [];
  const type = schema && nameOf(schema) === 'createForClass' && first?.kind === 'symbol' ? first : undefined;
  const base = type ?? (schema && homeOf(file, schema));
  const options = type ? metadataOf(file, type, MONGOOSE, /^Schema$/) : schema?.args[1];
  const isHere = schema?.id.startsWith(`${file.path}#`);
  const shape: Shape = base
    ? { fields: [], bases: [base] }
    : shapeOf(file, schema?.args ?? file.options(given), isHere ? lineFinder(file, call.line) : undefined);
  file.model(call, {
    ...shape,
    // A discriminator shares its parent's collection.
    table: parent ? undefined : (collection ?? textOption(file, options, 'collection') ?? collectionOf(name)),
    bases: [...(shape.bases ?? []), ...(parent ? [registered(parent)] : [])],
    aliases: [registered(name)],
  });
  file.explain(call);
}

/** `model('User', schema)` and `User.discriminator('Admin', schema)` */
export function readModel(file: FrameworkFile, call: Call): void {
  const [first, schema, collection] = call.args;
  if (!schema || (!schemaIn(file, schema) && !MONGOOSE.test(file.origin(call.value.callee)?.module ?? ''))) return;
  const name = modelName(file, first);
  const parent = call.name === 'discriminator' ? modelOf(file, receiverOf(call.value))?.name : undefined;
  if (!name || (call.name === 'discriminator' && !parent)) noteUnknownModel(file, call, 'Mongoose');
  else register(file, call, name, schema, file.text(collection), parent);
}

/** Nest's `MongooseModule.forFeature([{ name, schema }])` */
export function readFeature(file: FrameworkFile, call: Call): void {
  for (const entry of file.items(call.args[0])) {
    const name = modelName(file, optionOf(file, entry, 'name'));
    const factory = optionOf(file, entry, 'useFactory');
    const schema = factory?.kind === 'function' ? factory.returns : optionOf(file, entry, 'schema');
    if (!name) noteUnknownModel(file, call, 'Mongoose');
    else register(file, call, name, schema, textOption(file, entry, 'collection'));
    for (const child of file.items(optionOf(file, entry, 'discriminators'))) {
      const childName = modelName(file, optionOf(file, child, 'name'));
      if (name && childName) register(file, call, childName, optionOf(file, child, 'schema'), undefined, name);
    }
  }
}
