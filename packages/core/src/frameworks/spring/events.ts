// Application events, which go by their class.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, type SymbolRef, type Traced, UNTRACED } from '../../model/traced.js';
import { attribute, isAnnotation, isForeign, lineOf, mayUseSpring, resultsOf, typeOf } from './annotations.js';

const LISTENER = /^((Transactional)?EventListener|ApplicationModuleListener)$/;
const PUBLISHES = /^(publishEvent|multicastEvent|registerEvent)$/;

/** A parameter's type shows only where the method uses it. */
function parameterOf(file: FrameworkFile, method: string): Traced[] {
  const isFirst = (value: Traced): boolean =>
    value.kind === 'parameter' && value.position === 0 && value.owner === `${file.path}#${method}`;
  return file.calls
    .filter(({ from }) => from === method)
    .flatMap(({ receiver, args }) => [receiver, ...args].filter(isFirst));
}

/** It goes on running with its class, since the container raises events of its own. */
function readListener(file: FrameworkFile, call: Call): void {
  const named = attribute(file, call.value, 'value', 'classes');
  const types = (named.length > 0 ? named : parameterOf(file, call.from)).map(typeOf);
  if (!types.every((type) => type !== undefined)) return;
  for (const type of types) file.provide({ kind: 'event', name: type.symbol }, call, UNTRACED);
  // What a listener returns is published in turn.
  for (const result of resultsOf(file, { path: file.path, symbol: call.from }).filter(typeOf))
    for (const name of namesOf(file, result))
      file.consume({ kind: 'event', name }, { from: call.from, line: call.line });
}

function namesOf(file: FrameworkFile, event: Traced): string[] {
  // Only what is made on the spot is surely no subclass of its declared type.
  const type: SymbolRef | undefined = event.kind === 'call' ? typeOf(event) : undefined;
  return type ? lineOf(file, type).map(({ symbol }) => symbol) : [HOLE];
}

export function readEvents(file: FrameworkFile): void {
  for (const call of mayUseSpring(file) ? file.decorators : []) {
    if (isAnnotation(call, LISTENER)) readListener(file, call);
    else if (isAnnotation(call, /^DomainEvents$/)) file.consume({ kind: 'event', name: HOLE }, call);
  }
  for (const call of file.calls) {
    if (!isForeign(call, PUBLISHES)) continue;
    for (const name of file.options(call.args[0]).flatMap((event) => namesOf(file, event)))
      file.consume({ kind: 'event', name }, call);
  }
}
