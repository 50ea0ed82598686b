// What contains what, and which members stand in for which.
import { Edge, Flag, type LinkedEdge } from '../../model/edges.js';
import { type Declaration, shortName } from '../../model/facts.js';
import { propertyOf } from '../../model/members.js';
import { namesConstructor } from '../../model/semantics.js';
import type { CodePlace } from '../../model/sites.js';
import { getOrCreate } from '../../support/collections.js';
import { basesOf, declarationIn, evaluate, instanceOf, valueOfBinding } from '../evaluate/evaluate.js';
import { extensionsOf, isOurs } from '../evaluate/extensions.js';
import { partsOf } from '../evaluate/parts.js';
import { type Declared, optionsOf, type Value } from '../evaluate/values.js';
import { type Body, type Linking, methodNameNode, refuel } from '../linking.js';
import { isErased } from './fields.js';
import { handOver, isInert, receiverOf } from './handovers.js';

interface Ancestry {
  ancestors: Declared[];
  /** Some base is not the project's. */
  open: boolean;
  /** Its bases and those of its ancestors, foreign ones included. */
  bases: Value[];
}

function ancestryOf(linking: Linking, name: string): Ancestry {
  const symbol = declarationIn(linking, linking.module, name);
  const ancestry: Ancestry = { ancestors: [], open: false, bases: [] };
  const add = (base: Value): void => {
    if (base.kind === 'all') base.options.forEach(add);
    else if (base.kind !== 'instance') ancestry.open ||= base.kind !== 'shape';
    else if (base.symbol !== symbol && !ancestry.ancestors.some((known) => known.symbol === base.symbol)) {
      ancestry.ancestors.push(...partsOf(linking, base));
    }
  };
  const addBases = (heir: Declared): void => {
    refuel(linking);
    for (const base of basesOf(linking, heir)) {
      ancestry.bases.push(
        base.kind === 'symbol' && base.symbol.kind === 'variable' ? valueOfBinding(linking, base) : base,
      );
      const isAlias = base.kind === 'symbol' && base.symbol.kind === 'type';
      if (isAlias) add({ ...base, kind: 'instance' });
      add(instanceOf(linking, base));
    }
  };
  if (symbol) addBases({ kind: 'symbol', module: linking.module, symbol });
  for (const ancestor of ancestry.ancestors) addBases(ancestor);
  return ancestry;
}

/** The members of traits that a member implements. Through the `unseen` ones, code outside the project calls it. */
function implemented(linking: Linking, parent: string, member: string): { bases: Declared[]; unseen: Value[] } {
  const { module } = linking;
  refuel(linking);
  const traits = module.extensions.flatMap(({ name, trait, members }) =>
    trait && name === parent && members.includes(member) ? optionsOf(evaluate(linking, module, trait)) : [],
  );
  const bases = traits.filter((trait) => trait.kind === 'symbol');
  return { bases, unseen: traits.filter((trait) => trait.kind !== 'symbol') };
}

/**
 * Ties a type to the members that this file adds to it, as a Go method or a Rust `impl` in another file does. If the
 * type is foreign (`impl Show for String`), they are tied to the trait instead.
 */
function linkExtensions(linking: Linking, name: string, line: number): void {
  const { edges, module } = linking;
  const symbol = module.symbols.get(name);
  if (!symbol?.extensionKey && !symbol?.partsIn) return;
  const type: Declared = { kind: 'symbol', module, symbol };
  const bits = Edge.references | Flag.possible;
  refuel(linking);
  for (const { module: other } of partsOf(linking, type).slice(1))
    edges.push({ from: name, to: { path: other.path, symbol: name }, bits, line });
  for (const extension of extensionsOf(linking, type, 'owner')) {
    const to = { path: extension.module.path, symbol: extension.name };
    if (extension.module !== module || extension.name !== name) edges.push({ from: name, to, bits, line });
  }
  for (const extension of extensionsOf(linking, type, 'trait')) {
    for (const member of isOurs(linking, extension, 'owner') ? [] : extension.members) {
      const to = { path: extension.module.path, symbol: `${extension.name}.${member}` };
      edges.push({ from: `${name}.${member}`, to, bits, line });
    }
  }
}

function handToBase(linking: Linking, heir: CodePlace, bases: readonly Value[]): void {
  const foreign = bases.flatMap(optionsOf).flatMap((base) => receiverOf(base, 'base') ?? []);
  const receiver = foreign.find((base) => !isInert(linking, base));
  if (receiver) handOver(linking, heir, receiver);
}

/** Where fields stand apart, they override nothing. A property does, by its getter, which a method may override too. */
function overriddenIn(
  linking: Linking,
  { module, symbol }: Declared,
  name: string,
  member: string,
): Declaration | undefined {
  const own = linking.module.symbols.get(name);
  const written = own?.accessors?.[0] ?? member;
  const base = declarationIn(linking, module, `${symbol.name}.${written}`);
  if (!linking.semantics.members.fieldsStandApart) return base;
  if (own?.isField && !own.accessors?.length) return undefined;
  if (base && !base.isField) return base;
  const entry = symbol.type?.[0] === 'object' ? propertyOf(symbol.type, { name: written }) : undefined;
  return entry?.[0] === 'symbol' ? declarationIn(linking, module, entry[1]) : undefined;
}

const KEEPS_NAME = Edge.references | Flag.typeOnly | Flag.structural;

export function linkMembers(linking: Linking, symbols: Body['symbols']): void {
  const { edges, module } = linking;
  const { overridesConstructors, hasComputedProperties } = linking.semantics.members;
  const ancestries = new Map<string, Ancestry>();
  const ancestryFor = (name: string): Ancestry => getOrCreate(ancestries, name, () => ancestryOf(linking, name));
  const heirs: [heir: CodePlace, bases: Value[]][] = [];
  const promises: LinkedEdge[] = [];
  for (const symbol of symbols) {
    const { name, parent, startLine: line } = symbol;
    const { ancestors = [], open = false } = parent ? ancestryFor(parent) : {};
    const member = shortName(symbol);
    const traits = parent && module.extensions.length > 0 ? implemented(linking, parent, member) : undefined;
    const bases = symbol.kind === 'class' ? ancestryFor(name).bases : traits?.unseen;
    if (bases?.length) heirs.push([{ from: name, line }, bases]);
    const flags =
      (symbol.implicit || traits?.unseen.length ? Flag.implicit : 0) |
      (open ? Flag.open : 0) |
      (symbol.test ? Flag.test : 0);
    edges.push({ from: parent ?? '', to: { path: module.path, symbol: name }, bits: Edge.contains | flags, line });
    if (!parent || (namesConstructor(linking.semantics, name) && !overridesConstructors)) continue;
    const isComputed = hasComputedProperties && symbol.kind === 'property' && !module.symbols.get(name)?.isField;
    if (symbol.kind === 'method' || isComputed) {
      edges.push({ from: name, to: methodNameNode(linking, member), bits: Edge.overrides | Flag.possible, line });
    }
    for (const accessor of module.symbols.get(name)?.accessors ?? [])
      edges.push({ from: name, to: methodNameNode(linking, accessor), bits: Edge.overrides | Flag.possible, line });
    for (const ancestor of traits ? [...ancestors, ...traits.bases] : ancestors) {
      const base = overriddenIn(linking, ancestor, name, member);
      if (!base) continue;
      const to = { path: ancestor.module.path, symbol: base.name };
      // Nothing is dispatched through a field that is only a type's: the member has to keep its name, and no more.
      if (isErased(linking, { ...ancestor, symbol: base })) promises.push({ from: name, to, bits: KEEPS_NAME, line });
      else edges.push({ from: name, to, bits: Edge.overrides, line });
    }
  }
  // A file's `contains` and `overrides` edges have to come before all others.
  for (const edge of promises) edges.push(edge);
  for (const [heir, bases] of heirs) handToBase(linking, heir, bases);
  for (const { name, startLine } of symbols) linkExtensions(linking, name, startLine);
}
