// What the project declares, for tracing: a symbol's kind and value, a class's bases and members.

import { shortName } from '../../model/facts.js';
import { type SymbolRef, type Traced, UNTRACED } from '../../model/traced.js';
import { pushTo } from '../../support/collections.js';
import { basesOf, declarationIn, valueOfBinding } from '../evaluate/evaluate.js';
import { moduleMember } from '../evaluate/modules.js';
import { partsOf } from '../evaluate/parts.js';
import type { Declared } from '../evaluate/values.js';
import { type Linking, refuel } from '../linking.js';
import { Lookup } from '../lookups.js';
import type { Module } from '../world.js';
import { type Bind, tracedValue } from './bind.js';

export function declaredAt(linking: Linking, { path, symbol: name }: SymbolRef): Declared<'symbol'> | undefined {
  const module = linking.world.module(path);
  const symbol = module && declarationIn(linking, module, name);
  return module && symbol && { kind: 'symbol', module, symbol };
}

export function definitionAt({ world }: Linking, bind: Bind, { path, symbol }: SymbolRef): Traced | undefined {
  const module = world.module(path);
  const term = module && world.definition(module, symbol);
  return module && term && bind(module, term);
}

export function typeOf(linking: Linking, symbol: SymbolRef): Traced {
  const declared = declaredAt(linking, symbol);
  if (!declared) return UNTRACED;
  refuel(linking);
  const held = valueOfBinding(linking, declared);
  return held.kind === 'list'
    ? { kind: 'list', parts: [tracedValue(linking, held.element)] }
    : tracedValue(linking, held);
}

export function ancestorsOf(linking: Linking, type: SymbolRef): Traced[] {
  const start = declaredAt(linking, type);
  const line = start ? [start] : [];
  const ancestors: Traced[] = [];
  for (const heir of line) {
    refuel(linking);
    for (const written of basesOf(linking, heir)) {
      const base =
        written.kind === 'symbol' && written.symbol.kind === 'variable' ? valueOfBinding(linking, written) : written;
      if (base.kind === 'symbol' && line.some(({ symbol }) => symbol === base.symbol)) continue;
      if (base.kind === 'symbol') line.push(base);
      ancestors.push(tracedValue(linking, base));
    }
  }
  return ancestors;
}

/** The class and those of its ancestors that are the project's. */
export const lineOf = (linking: Linking, type: SymbolRef): SymbolRef[] => [
  type,
  ...ancestorsOf(linking, type).flatMap((base) => (base.kind === 'symbol' ? [base] : [])),
];

function membersByParent(module: Module): NonNullable<Module['members']> {
  if (module.members) return module.members;
  module.members = new Map();
  for (const symbol of module.symbols.values())
    if (symbol.parent !== undefined) pushTo(module.members, symbol.parent, [shortName(symbol), symbol]);
  return module.members;
}

export function membersOf(linking: Linking, type: SymbolRef, withFields = false): Map<string, SymbolRef> {
  const members = new Map<string, SymbolRef>();
  const line = lineOf(linking, type).flatMap((one) => declaredAt(linking, one) ?? []);
  for (const { module, symbol } of line.flatMap((one) => partsOf(linking, one))) {
    const { path } = module;
    linking.world.note(Lookup.members, symbol.name, module);
    for (const [name, member] of membersByParent(module).get(symbol.name) ?? []) {
      // `self.post = …` in a view is no handler.
      if (member.isField && !withFields) continue;
      if (!members.has(name)) members.set(name, { path, symbol: member.name });
    }
  }
  return members;
}

export function exportedBy(linking: Linking, path: string, name: string): Traced {
  if (!linking.world.module(path)) return UNTRACED;
  refuel(linking);
  const value = tracedValue(linking, moduleMember(linking, { kind: 'module', files: [path] }, { name }));
  return value === UNTRACED && declaredAt(linking, { path, symbol: name })
    ? { kind: 'symbol', path, symbol: name }
    : value;
}
