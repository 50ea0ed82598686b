// What contains what, and which members stand in for which.
import { shortName } from '../../languages/facts.js';
import { getOrCreate } from '../../support/collections.js';
import { Edge, Flag } from '../edges.js';
import { basesOf, declarationIn, instanceOf } from './evaluate.js';
import { type Body, type Linking, refuel } from './linking.js';
import type { Declared, Value } from './values.js';

interface Ancestry {
  ancestors: Declared[];
  /** Some base is not the project's. */
  open: boolean;
}

function ancestryOf(linking: Linking, name: string): Ancestry {
  const symbol = declarationIn(linking, linking.module, name);
  const ancestry: Ancestry = { ancestors: [], open: false };
  const add = (base: Value): void => {
    if (base.kind === 'all') base.options.forEach(add);
    else if (base.kind !== 'instance') ancestry.open ||= base.kind !== 'shape';
    else if (base.symbol !== symbol && !ancestry.ancestors.some((known) => known.symbol === base.symbol)) {
      ancestry.ancestors.push(base);
    }
  };
  const addBases = (heir: Declared): void => {
    refuel(linking);
    for (const base of basesOf(linking, heir)) {
      const isAlias = base.kind === 'symbol' && base.symbol.kind === 'type';
      if (isAlias) add({ ...base, kind: 'instance' });
      add(instanceOf(linking, base));
    }
  };
  if (symbol) addBases({ kind: 'symbol', module: linking.module, symbol });
  for (const ancestor of ancestry.ancestors) addBases(ancestor);
  return ancestry;
}

export function linkMembers(linking: Linking, symbols: Body['symbols']): void {
  const { edges, module } = linking;
  const ancestries = new Map<string, Ancestry>();
  for (const symbol of symbols) {
    const { name, parent, startLine: line } = symbol;
    const { ancestors = [], open = false } = parent
      ? getOrCreate(ancestries, parent, () => ancestryOf(linking, parent))
      : {};
    const flags = (symbol.implicit ? Flag.implicit : 0) | (open ? Flag.open : 0) | (symbol.test ? Flag.test : 0);
    edges.push({ from: parent ?? '', to: { path: module.path, symbol: name }, bits: Edge.contains | flags, line });
    const member = shortName(symbol);
    if (!parent || member === 'constructor') continue;
    if (symbol.kind === 'method') {
      edges.push({ from: name, to: { named: 'member', name: member }, bits: Edge.overrides | Flag.possible, line });
    }
    for (const ancestor of ancestors) {
      const base = declarationIn(linking, ancestor.module, `${ancestor.symbol.name}.${member}`);
      if (base)
        edges.push({ from: name, to: { path: ancestor.module.path, symbol: base.name }, bits: Edge.overrides, line });
    }
  }
}
