// Node's `EventEmitter` and the packages that imitate it. Events are told apart by their names alone.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, type Origin } from '../../model/traced.js';
import type { Framework } from '../framework.js';

const EMITTERS = /^((node:)?events|eventemitter[23]|@nestjs\/event-emitter)$/;
const LISTENS = /^(on|once|addListener|prepend(Once)?Listener)$/;
/** An emitter raises these itself. */
const BUILT_IN = /^((new|remove)Listener|error)$/;

const isEmitter = (origin: Origin | undefined): boolean => EMITTERS.test(origin?.module ?? '');

function readListener(file: FrameworkFile, call: Call): void {
  const [name, listener] = call.args;
  if (!listener || !isEmitter(file.origin(call.receiver)) || BUILT_IN.test(file.text(name) ?? '')) return;
  const names = file.texts(name);
  const patterns = names.some((text) => text.includes('*')) ? names.map((text) => text.replace(/\*+/g, HOLE)) : [name];
  for (const pattern of patterns) file.provide({ kind: 'event', name: pattern }, call, listener);
  // An emitter that comes from elsewhere may be a library's, whose events no code of the project raises.
  const isMadeHere = /^(call|this|instance)$/.test(file.settle(call.receiver).kind);
  for (const code of isMadeHere ? [] : file.codeIn(listener))
    if (code.path !== file.path || code.symbol !== call.from) file.use(call, code);
}

function readEmit(file: FrameworkFile, call: Call): void {
  const [name] = call.args;
  if (!name || call.receiver.kind === 'absent') return;
  const origin = file.origin(call.receiver);
  // Where nothing says what the receiver is, it may well be an emitter. Only a library's own is surely not one of ours.
  if (isEmitter(origin) || (!origin && call.target.kind !== 'symbol')) file.consume({ kind: 'event', name }, call);
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (call.name === 'emit' || call.name === 'emitAsync') readEmit(file, call);
    else if (LISTENS.test(call.name)) readListener(file, call);
  }
}

export const nodeEvents: Framework = {
  name: 'Node events',
  reads: 'The listeners of an `EventEmitter`, and the code that emits their events.',
  languages: ['TypeScript'],
  read,
};
