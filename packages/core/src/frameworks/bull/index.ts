// Bull and BullMQ, on their own and in Nest. A job is known by its queue's name and its own.

import type { Call, FrameworkFile, NamedNode } from '../../model/framework-file.js';
import { firstGiven, type Given, HOLE, joined, memberOf, type Traced } from '../../model/traced.js';
import { foreignName, holderOf, metadataOf } from '../containers/values.js';
import type { Framework } from '../framework.js';

const BULL = /^(@nestjs\/)?bull(mq)?$/;
/** Bull's name for a job that is given none. */
const UNNAMED = '__default__';

const job = (queue: Given, name: Given): NamedNode => ({ kind: 'job', name: joined(queue, '/', name) });

/** The name of the queue that a call is made on. Undefined if it is made on something else. */
function queueOf(file: FrameworkFile, { receiver, name, target }: Call): Given {
  const origin = file.origin(receiver);
  // An untyped queue is known by what it is called. Without this its jobs would seem to come from nobody.
  const isNamedSo = (receiver.kind === 'member' || receiver.kind === 'parameter') && /queue$/i.test(receiver.name);
  if (!origin && isNamedSo && name !== 'process' && target.kind === 'unknown') return HOLE;
  if (!origin || !BULL.test(origin.module)) return undefined;
  const made = origin.steps.find(({ call }) => call)?.call;
  if (made) return origin.steps.some(({ name }) => name === 'FlowProducer') ? HOLE : (made.args[0] ?? HOLE);
  const value = file.settle(receiver);
  const injecting = file.decorators.find(({ name, from, on }) => {
    if (name !== 'InjectQueue') return false;
    return value.kind === 'parameter'
      ? on === value.name && value.owner === `${file.path}#${from}`
      : value.kind === 'member' && (on === value.name || from.endsWith(`.${value.name}`));
  });
  return injecting?.args[0] ?? HOLE;
}

/** A processor's name, of which `*` takes every job. */
const takes = (file: FrameworkFile, name: Given): Given => (file.text(name) === '*' ? HOLE : firstGiven(name, UNNAMED));

function jobsAdded(file: FrameworkFile, { name, args: [first, second] }: Call): Given[] {
  const isObject = (value: Traced | undefined): boolean => file.settle(value).kind === 'object';
  if (name === 'upsertJobScheduler') return [HOLE];
  if (name === 'addBulk')
    return file.items(first).map((one) => (isObject(one) ? firstGiven(memberOf(one, 'name'), UNNAMED) : HOLE));
  if (isObject(first)) return [file.entries(first).some(([key]) => key === 'queueName') ? HOLE : UNNAMED];
  // Bull takes `add(data, options)` as well as `add(name, data)`.
  return !second ? [UNNAMED] : file.text(first) === undefined ? [first, UNNAMED] : [first];
}

function readCall(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (name === 'Worker' && foreignName(call.target, BULL)) {
    const [queue, processor] = call.args;
    // A processor that is given as a file's path runs in another process.
    if (processor && file.codeIn(processor).length > 0) file.provide(job(queue, HOLE), call, processor);
    return;
  }
  const queue = /^(add|addBulk|upsertJobScheduler|process)$/.test(name) ? queueOf(file, call) : undefined;
  if (queue === undefined) return;
  const { args } = call;
  if (name !== 'process') for (const added of jobsAdded(file, call)) file.consume(job(queue, added), call);
  else if (args.some((value) => file.codeIn(value).length > 0)) {
    const first = args.length > 1 ? args[0] : undefined;
    const text = file.text(first);
    // A first argument that cannot be read may be a name, or the number of jobs to run at once.
    const isKnown = !first || text !== undefined || args.length > 2;
    const taken = isKnown ? takes(file, /^\d+$/.test(text ?? '') ? undefined : first) : HOLE;
    file.provide(job(queue, taken), call, args.at(-1));
  }
}

function readDecorator(file: FrameworkFile, decorator: Call): void {
  const name = foreignName(decorator.target, BULL) ?? '';
  if (!/^Process(or)?$/.test(name)) return;
  const nameIn = (options: Traced | undefined): Given =>
    file.settle(options).kind === 'object' ? memberOf(options, 'name') : options;
  const type = { path: file.path, symbol: holderOf(file, decorator) };
  const queue = firstGiven(nameIn(metadataOf(file, type, BULL, /^Processor$/)), HOLE);
  if (name === 'Process') file.provide(job(queue, takes(file, nameIn(decorator.args[0]))), decorator);
  else if (name === 'Processor') {
    const isHost = file.ancestors(type).some((base) => foreignName(base, BULL) === 'WorkerHost');
    const processor = isHost ? file.members(type).get('process') : undefined;
    file.explain(decorator);
    if (!processor) return;
    file.provide(job(queue, HOLE), decorator, processor);
    file.explainSymbol(type.symbol);
  }
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) readCall(file, call);
  for (const decorator of file.decorators) readDecorator(file, decorator);
}

export const bull: Framework = {
  name: 'Bull and BullMQ',
  reads: 'Workers and processors, and the code that adds their jobs.',
  languages: ['TypeScript'],
  imports: BULL,
  dependencies: ['bull', 'bullmq'],
  read,
};
