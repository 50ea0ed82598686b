// Implementations that lack a member of their bases, or override one that is gone.

import type { Declared } from '../../link/evaluate/values.js';
import type { Module } from '../../link/world.js';
import type { ContractReader, Contracts, Implementation, Member, TypeContract } from '../../model/contracts.js';
import { plural } from '../../support/plural.js';
import type { Fault, Sides, User } from './check.js';
import { contractsOf, declaredAs, heirsOf } from './hierarchy.js';
import type { State } from './state.js';

interface Inheritance {
  /** The members of all its bases, each with the name of the base. */
  members: (Member & { of: string })[];
  /** A base whose code it has cannot be seen whole, and so may supply any member. */
  maySupplyMore: boolean;
  /** Some base cannot be seen whole, and so may declare any member. */
  mayDeclareMore: boolean;
}

function inheritanceOf(state: State, home: Module, own: TypeContract): Inheritance {
  const found: Inheritance = { members: [], maySupplyMore: Boolean(own.isOpen), mayDeclareMore: false };
  const seen = new Set<Declared['symbol']>();
  const addBases = (module: Module, type: TypeContract, isEmbedded: boolean): void => {
    for (const expr of [...type.inherits, ...type.promises]) {
      const base = declaredAs(state, module, expr);
      if (base && seen.has(base.symbol)) continue;
      const contracts = base ? contractsOf(state, base) : [undefined];
      const isInherited = type.inherits.includes(expr);
      if (contracts.some((contract) => !contract || contract.isOpen)) {
        found.mayDeclareMore = true;
        found.maySupplyMore ||= isInherited || isEmbedded;
      }
      if (!base) continue;
      seen.add(base.symbol);
      // To inherit from an interface is to hold a value of it, which has all its members.
      const isHeld = isEmbedded || (isInherited && base.symbol.kind === 'interface');
      for (const contract of contracts.filter((one) => one !== undefined)) {
        const of = base.symbol.name;
        found.members.push(...contract.members.map((one) => ({ ...one, of, isAbstract: one.isAbstract && !isHeld })));
        addBases(base.module, contract, isHeld);
      }
    }
  };
  addBases(home, own, false);
  return found;
}

const isSame = (one: Member, other: Member): boolean => one.name === other.name && one.arity === other.arity;

/** By member, why it is wrong. */
function flawsOf(state: State, module: Module, reader: ContractReader, type: Implementation): Map<string, string> {
  const { members, maySupplyMore, mayDeclareMore } = inheritanceOf(state, module, type);
  const supplied = [...type.members, ...members].filter(({ isAbstract }) => !isAbstract);
  const flaws = new Map<string, string>();
  const differs = ({ name, of, arity = 0 }: Member & { of: string }): string =>
    `\`${type.name}.${name}\` must take ${plural(arity, 'parameter')}, as \`${of}.${name}\` does`;
  for (const member of maySupplyMore ? [] : members.filter(({ isAbstract }) => isAbstract)) {
    if (supplied.some((one) => isSame(one, member)) || reader.isUniversal(member.name)) continue;
    const isStale = supplied.some(
      (one) => one.name === member.name && !members.some((base) => base.isAbstract && isSame(base, one)),
    );
    flaws.set(member.name, isStale ? differs(member) : `\`${type.name}\` lacks \`${member.name}\` of \`${member.of}\``);
  }
  for (const member of mayDeclareMore ? [] : type.members.filter(({ overrides }) => overrides)) {
    if (members.some((one) => isSame(one, member)) || reader.isUniversal(member.name)) continue;
    const namesake = members.find(({ name }) => name === member.name);
    flaws.set(
      member.name,
      namesake ? differs(namesake) : `\`${type.name}.${member.name}\` overrides a member that is gone`,
    );
  }
  return flaws;
}

export function flawedImplementations(sides: Sides, user: User, { implementations }: Contracts): Fault[] {
  const { before, after } = sides;
  const { path, module, earlier, reader, change } = user;
  if (!reader) return [];
  return implementations.flatMap((type) => {
    const flaws = flawsOf(after, module, reader, type);
    if (flaws.size === 0) return [];
    const oldPath = change?.oldPath ?? path;
    const olds = change ? before.contracts(oldPath)?.implementations.filter(({ name }) => name === type.name) : [type];
    if (!olds && change?.status !== 'added') return [];
    const home = before.world.module(oldPath) ?? earlier;
    const had = new Set(olds?.flatMap((old) => [...flawsOf(before, home, reader, old).keys()]));
    if (type.isLoose && (!olds?.length || had.size > 0 || heirsOf(sides, { path, symbol: type.name }).length > 0))
      return [];
    return [...flaws].flatMap(([member, reason]) =>
      had.has(member) ? [] : { line: type.members.find(({ name }) => name === member)?.line ?? type.line, reason },
    );
  });
}
