// The methods of models, queries and documents.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse, Query, QueryAccess } from '../../model/schema.js';
import type { Traced, Tracer } from '../../model/traced.js';
import { asWritten } from '../model-values/notes.js';
import { isOwnCode, isWrittenOut, nameOf, noteUnknownModel, optionOf, rowKeysOf } from '../model-values/values.js';
import { MONGOOSE, registered, TOPIC } from './names.js';
import { listedIn, pathsOf, pipelinePaths, populatedBy } from './paths.js';
import { bareName, documentsOf, modelOf, ownModel, type Subject } from './subjects.js';

const READS =
  /^(find(One|ById)?|count(Documents)?|estimatedDocumentCount|exists|distinct|aggregate|paginate|where|watch)$/;
const WRITES =
  /^(create|insert(Many|One)|update(One|Many)?|replaceOne|find(One|ById)And(Update|Replace)|bulk(Write|Save))$/;
const DELETES = /^(delete(One|Many)|remove|find(One|ById)And(Delete|Remove))$/;
const REFINES = /^(select|sort|where|populate|or|and)$/;
const ON_DOCUMENT = /^(save|remove|deleteOne|deleteMany|updateOne|updateMany)$/;
/** Hardly anything but a model has these. */
const TELLING = /^(find(One|ById)And\w+|findById|countDocuments|insertMany|(update|delete)(One|Many))$/;

const accessOf = (name: string): QueryAccess | undefined =>
  READS.test(name)
    ? 'read'
    : WRITES.test(name) || name === 'save'
      ? 'write'
      : DELETES.test(name)
        ? 'delete'
        : undefined;

function useOf(tracer: Tracer, name: string, [first, second, third]: readonly Traced[]): ColumnUse {
  if (name === 'aggregate') return { reads: pipelinePaths(tracer, first) };
  if (/^(create|insert)/.test(name)) return { writes: rowKeysOf(tracer, first) };
  if (name.startsWith('bulk')) return {};
  if (/^(distinct|where)$/.test(name))
    return { reads: [...listedIn(tracer, first), ...(name === 'where' ? [] : pathsOf(tracer, second))] };
  const reads = name.includes('ById') ? ['_id'] : pathsOf(tracer, first);
  const isPlain = isWrittenOut(tracer, first);
  if (WRITES.test(name)) return { reads, writes: pathsOf(tracer, second) };
  if (!/^find(One|ById)?$/.test(name)) return { reads, isNarrow: /count|exists/i.test(name) && isPlain };
  return {
    reads: [...reads, ...listedIn(tracer, second), ...listedIn(tracer, optionOf(tracer, third, 'sort'))],
    includes: populatedBy(tracer, optionOf(tracer, third, 'populate')),
  };
}

function say(file: FrameworkFile, call: Call, { name, isPossible }: Subject, query: Omit<Query, 'on'>): void {
  if (name) file.query(call, { ...query, on: { model: registered(name) }, isPossible });
  else if (!query.onlyNames) noteUnknownModel(file, call, 'Mongoose');
}

/** `this` in a plain function is a value without a name. */
const isThis = (file: FrameworkFile, { receiver, line, name }: Call): boolean =>
  receiver.kind === 'unknown' &&
  !receiver.written &&
  new RegExp(`\\bthis\\s*\\.${name}\\(`).test(
    (file.workspace.read(file.path) ?? '')
      .split('\n')
      .slice(Math.max(0, line - 2), line)
      .join(''),
  );

function modelAt(file: FrameworkFile, call: Call): Subject | undefined {
  const { receiver, name, target } = call;
  const known = isThis(file, call) ? ownModel(file) : modelOf(file, receiver);
  const written = nameOf(receiver);
  if (known?.name || receiver.kind === 'call') return known;
  const isNamedSo =
    /^[A-Z]|.Model$/.test(written) &&
    (known || (target.kind === 'unknown' && (TELLING.test(name) || receiver.kind !== 'symbol')));
  return isNamedSo && bareName(written) ? { name: bareName(written), isPossible: true } : known;
}

function documentAt(file: FrameworkFile, call: Call): Subject | undefined {
  const { receiver, target, name } = call;
  const known = isThis(file, call) ? ownModel(file) : documentsOf(file, receiver);
  if (known?.name) return known;
  const written = asWritten(file, TOPIC, call, 'receiver');
  const isMongooses = known !== undefined || (target.kind === 'foreign' && MONGOOSE.test(target.module));
  const guess = bareName(written.typed.kind === 'instance' ? nameOf(written.typed) : written.name);
  const mayBe = isMongooses || (target.kind !== 'symbol' && name !== 'remove');
  return guess && mayBe && !/^(doc|item)?$/i.test(guess) ? { name: guess, isPossible: true } : known;
}

function readRefinement(file: FrameworkFile, call: Call): void {
  const { name, args } = call;
  const subject =
    name === 'populate' ? (modelOf(file, call.receiver) ?? documentAt(file, call)) : documentsOf(file, call.receiver);
  if (!subject) return;
  const includes = name === 'populate' ? populatedBy(file, args[0]) : [];
  const reads = name === 'populate' ? includes.map((path) => path.split('.')[0] ?? '') : listedIn(file, args[0]);
  const picked = includes.flatMap((path) =>
    listedIn(file, args[1] ?? optionOf(file, args[0], 'select')).map((field) => `${path}.${field}`),
  );
  say(file, call, subject, {
    access: 'read',
    reads: [...reads, ...(includes.length === 1 ? picked : [])],
    includes,
    isNarrow: true,
    onlyNames: true,
  });
}

function readLookups(file: FrameworkFile, call: Call): void {
  for (const [name, stage] of file.items(call.args[0]).flatMap(file.entries)) {
    const table = /^\$(lookup|graphLookup)$/.test(name) ? optionOf(file, stage, 'from') : undefined;
    if (!table) continue;
    // `User.collection.name`
    const holder = table.kind === 'member' && table.holder.kind === 'member' ? table.holder.holder : undefined;
    const model = modelOf(file, holder)?.name;
    const reads = listedIn(file, optionOf(file, stage, 'foreignField'));
    file.query(call, { on: model ? { model: registered(model) } : { table }, access: 'read', reads });
  }
}

export function readQuery(file: FrameworkFile, call: Call): void {
  const { name } = call;
  const access = accessOf(name);
  if ((!access && !REFINES.test(name)) || call.receiver.kind === 'absent' || isOwnCode(file, call)) return;
  const { args, receiver } = call;
  // `find` on a list takes a function.
  const model =
    access && name !== 'save' && !(name === 'find' && args[0]?.kind === 'function') ? modelAt(file, call) : undefined;
  if (model && access) {
    say(file, call, model, { access, ...useOf(file, name, args) });
    if (name === 'aggregate') readLookups(file, call);
  } else if (REFINES.test(name)) readRefinement(file, call);
  else if (access && ON_DOCUMENT.test(name)) {
    const subject = documentAt(file, call);
    const made = receiver.kind === 'call' && modelOf(file, receiver.callee) ? receiver.args[0] : undefined;
    if (subject) say(file, call, subject, { access, writes: pathsOf(file, name === 'save' ? made : args.at(0)) });
  }
}
