// Signals, and the ways in which code comes to a model without naming its class.

import type { Call, FrameworkFile, NamedNode } from '../../model/framework-file.js';
import { type Given, HOLE, memberOf, type SymbolRef, type Traced, UNTRACED } from '../../model/traced.js';
import { foreignName, lastNameOf, type OwnSymbol, originName, placeOf, symbolIn } from './values.js';

const MODEL_SIGNAL = /^django\.db\.models\.signals\.(pre|post)_(init|save|delete)$/;
const RELATION = /^(ForeignKey|OneToOneField|ManyToManyField)$/;
const CREATES = /^a?(create|get_or_create|update_or_create)$/;

const signalNode = (name: Given): NamedNode => ({ kind: 'signal', name });
/** By its name in lower case, or by that of a manager which other models have for it. */
const modelNode = (name: string): NamedNode => ({ kind: 'django model', name });
const modelNamed = (label: string): NamedNode => modelNode(label.slice(label.lastIndexOf('.') + 1).toLowerCase());

/** Whoever uses a model may save or delete one, which sends its signals. */
export function readModel(file: FrameworkFile, model: OwnSymbol): void {
  const place = placeOf(model);
  file.consume(signalNode(`${file.path}#${model.name}`), place);
  const related = file.calls
    .filter(({ name, from }) => RELATION.test(name) && from.split('.')[0] === model.name)
    .flatMap((call) => file.texts(call.argument('related_name')));
  const name = model.name.toLowerCase();
  for (const known of [name, `${name}_set`, ...related]) file.provide(modelNode(known), place, UNTRACED);
}

function ownSignal(file: FrameworkFile, signal: Traced): string | undefined {
  const made = file.settle(signal);
  return made.kind === 'call' && /^django\.dispatch\b.*Signal$/.test(originName(file, made)) ? made.id : undefined;
}

/** Undefined for a signal that Django, or another package, may send for reasons of its own. */
function signalName(file: FrameworkFile, signal: Traced, sender: Traced): string | undefined {
  if (!MODEL_SIGNAL.test(foreignName(file.settle(signal)))) return ownSignal(file, signal);
  const model = file.settle(sender);
  const isOwn = model.kind === 'symbol' && file.ancestors(model).some((base) => foreignName(base).endsWith('.Model'));
  return isOwn ? `${model.path}#${model.symbol}` : undefined;
}

function signalNames(file: FrameworkFile, call: Call, signals: Traced): (string | undefined)[] {
  const sender = call.argument('sender', call.name === 'connect' ? 1 : undefined);
  return file.items(signals).map((signal) => signalName(file, signal, sender));
}

function listen(file: FrameworkFile, call: Call, names: (string | undefined)[], receiver: Traced | SymbolRef): void {
  if (names.every(Boolean)) for (const name of names) file.provide(signalNode(name), call, receiver);
}

function readReceivers(file: FrameworkFile): void {
  const decorators = file.decorators.filter(({ name }) => name === 'receiver');
  for (const call of decorators) {
    // One signal that is not understood leaves the function open.
    const all = decorators.filter(({ from }) => from === call.from);
    const names = all.flatMap((one) => signalNames(file, one, one.argument('signal', 0)));
    listen(file, call, names, symbolIn(file, call.from));
  }
}

function readSend(file: FrameworkFile, call: Call): void {
  const name = ownSignal(file, call.receiver);
  if (name || file.options(call.argument('sender')).length > 0) file.consume(signalNode(name ?? HOLE), call);
}

export function readSignals(file: FrameworkFile): void {
  readReceivers(file);
  for (const call of file.calls) {
    const { name } = call;
    if (name === 'connect') listen(file, call, signalNames(file, call, call.receiver), call.argument('receiver', 0));
    else if (/^a?send(_robust)?$/.test(name)) readSend(file, call);
    else if (CREATES.test(name) && call.receiver.kind === 'member' && lastNameOf(call.receiver) !== 'objects')
      file.consume(modelNode(lastNameOf(call.receiver)), { from: call.from, line: call.line });
    else if (RELATION.test(name) || /^(get_model|make|prepare)$/.test(name)) {
      const label = name === 'get_model' ? call.args.at(-1) : call.argument('to', 0);
      // A migration's models have none of the project's methods or receivers.
      const texts = file.path.includes('/migrations/') ? [] : file.texts(label);
      for (const text of texts)
        if (name === 'get_model' || !text.includes(HOLE))
          file.consume(modelNamed(text), { from: call.from, line: call.line });
    }
  }
  // Fixtures may hold rows of any model.
  for (const symbol of file.isTest ? file.symbols : [])
    if (symbol.kind === 'class' && file.settle(memberOf(symbolIn(file, symbol.name), 'fixtures')).kind === 'list')
      file.consume(modelNode(HOLE), placeOf(symbol));
}
