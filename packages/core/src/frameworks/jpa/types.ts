// The declared types of values, with their type arguments, and the entities behind them.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { SymbolRef, Traced } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { lastWord } from '../../support/names.js';
import { lineOf } from '../spring/annotations.js';
import { isEntity } from './mapping.js';
import { typeNamed } from './names.js';
import { type JavaType, type Member, typeAt } from './outline.js';
import type { TypeUse } from './syntax.js';

/** `type` is absent for a foreign one, and for a type parameter. */
export interface Typed {
  name: string;
  type?: JavaType;
  args: Typed[];
}

export const REPOSITORY = /^((Jpa|(List)?(Crud|PagingAndSorting))?Repository|JpaRepositoryImplementation)$/;
/** These give what their receiver holds, or more of the same. */
const UNWRAPS = /^(get|getFirst|getContent|orElse\w*|stream|filter|findFirst|findAny|iterator|next|toList)$/;
const MAX_DEPTH = 8;

export function typedAs(file: FrameworkFile, within: JavaType, use: TypeUse, given: readonly Typed[] = []): Typed {
  const args = use.args.map((argument) => typedAs(file, within, argument, given));
  const named = { name: lastWord(use.name), type: typeNamed(file, within, use.name), args };
  return given[within.typeParameters.indexOf(use.name)] ?? named;
}

export const typedBy = (type: JavaType): Typed => ({ name: lastWord(type.symbol), type, args: [] });

/** What a Spring Data repository stores. Undefined for any other type. */
export function storedBy(file: FrameworkFile, { name, type, args }: Typed, depth = 0): Typed | undefined {
  if (!type) return REPOSITORY.test(name) ? args[0] : undefined;
  if (depth > MAX_DEPTH) return undefined;
  return firstDefined(type.bases, (base) => storedBy(file, typedAs(file, type, base, args), depth + 1));
}

export function holderOf(file: FrameworkFile, { path, symbol }: SymbolRef): JavaType | undefined {
  return typeAt(file, { path, symbol }) ?? typeAt(file, { path, symbol: symbol.replace(/\.[^.]*$/, '') });
}

/** Each overload, from the nearest type that has any. */
export function membersNamed(file: FrameworkFile, type: SymbolRef, name: string): [JavaType, Member][] {
  for (const home of lineOf(file, type).flatMap((one) => typeAt(file, one) ?? [])) {
    const members = home.members.filter((member) => member.name === name);
    if (members.length > 0) return members.map((member) => [home, member]);
  }
  return [];
}

/** An ancestor's type arguments, as an heir gives them. */
function argumentsFor(file: FrameworkFile, { type, args }: Typed, home: JavaType, depth = 0): Typed[] | undefined {
  if (type === home) return args;
  if (!type || depth > MAX_DEPTH) return undefined;
  return firstDefined(type.bases, (base) => argumentsFor(file, typedAs(file, type, base, args), home, depth + 1));
}

function typeOfMember(
  file: FrameworkFile,
  holder: Typed | undefined,
  name: string,
  isMethod: boolean,
): Typed | undefined {
  const found = holder?.type ? membersNamed(file, holder.type, name) : [];
  const [home, member] = found.find(([, { parameters }]) => Boolean(parameters) === isMethod) ?? [];
  return holder && home && member && typedAs(file, home, member.type, argumentsFor(file, holder, home));
}

function typeOfSymbol(file: FrameworkFile, symbol: SymbolRef, isMethod: boolean): Typed | undefined {
  const holder = holderOf(file, symbol);
  if (!holder || holder.symbol === symbol.symbol) return holder && typedBy(holder);
  return typeOfMember(file, typedBy(holder), lastWord(symbol.symbol), isMethod);
}

function typeOfResult(
  file: FrameworkFile,
  { callee, args }: Traced & { kind: 'call' },
  depth: number,
): Typed | undefined {
  if (callee.kind === 'symbol') return typeOfSymbol(file, callee, true);
  if (callee.kind !== 'member') return undefined;
  const holder = declaredType(file, callee.holder, depth + 1);
  const declared = typeOfMember(file, holder, callee.name, true) ?? (holder && storedBy(file, holder));
  if (declared) return declared;
  if (/^(find|getReference|merge)$/.test(callee.name) && args[0]) return declaredType(file, args[0], depth + 1);
  if (callee.name === 'createQuery' && args[1]) return declaredType(file, args[1], depth + 1);
  const isBuilt = /^(get(SingleResult|ResultList)|setParameter|build(er)?)$/.test(callee.name);
  return UNWRAPS.test(callee.name) || isBuilt ? holder : undefined;
}

/** A collection and what it holds are not told apart: `entityIn` looks into either. */
export function declaredType(file: FrameworkFile, value: Traced, depth = 0): Typed | undefined {
  if (depth > MAX_DEPTH) return undefined;
  switch (value.kind) {
    case 'symbol':
    case 'instance':
    case 'this':
      return typeOfSymbol(file, value, false);
    case 'foreign':
      return { name: lastWord(value.name), args: [] };
    case 'parameter': {
      const [path = '', symbol = ''] = value.owner.split('#');
      const home = holderOf(file, { path, symbol });
      const use = firstDefined(home?.members ?? [], ({ name, parameters }) =>
        name === lastWord(symbol) ? parameters?.get(value.name) : undefined,
      );
      return home && use ? typedAs(file, home, use) : declaredType(file, value.type, depth + 1);
    }
    case 'member':
      return (
        typeOfMember(file, declaredType(file, value.holder, depth + 1), value.name, false) ??
        declaredType(file, value.typed, depth + 1)
      );
    case 'call':
      return typeOfResult(file, value, depth);
    case 'element':
      return declaredType(file, value.list, depth + 1);
    case 'either':
    case 'first':
    case 'list':
      return firstDefined(value.parts, (part) => declaredType(file, part, depth + 1));
    default:
      return undefined;
  }
}

export function entityIn(typed: Typed | undefined): JavaType | undefined {
  if (typed?.type) return isEntity(typed.type) ? typed.type : undefined;
  return typed && entityIn(typed.args.at(-1));
}
