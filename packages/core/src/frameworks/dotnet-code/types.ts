// What the plug-ins for .NET ask about a file's types, members and calls.

import { type ClrClass, classesKey } from '../../languages/csharp/clr-class.js';
import { PUBLIC_MEMBERS, type PublicMembers } from '../../languages/csharp/public-members.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { Workspace } from '../../model/language.js';
import { type CodePlace, typeArgumentKey } from '../../model/sites.js';
import { ABSENT, type SymbolRef, type Traced, type TracedCall } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';

export type OwnType = SymbolRef & CodePlace;

/** The last name of a foreign type or attribute. Empty for anything else. */
export const foreignName = (value: Traced): string =>
  value.kind === 'foreign' ? lastWord(value.name).replace(/(?<=.)Attribute$/, '') : '';

export const classesIn = ({ path, symbols }: FrameworkFile): OwnType[] =>
  symbols.flatMap(({ kind, name, startLine: line }) =>
    kind === 'class' ? { path, symbol: name, from: name, line } : [],
  );

export const clrClassesOf = (workspace: Workspace, path: string): ClrClass[] =>
  workspace.providers(classesKey(path)).flatMap(({ value }) => JSON.parse(value) as ClrClass[]);

/** The class, and those of its ancestors that are the project's. */
export const lineOf = (file: FrameworkFile, type: SymbolRef): SymbolRef[] => [
  type,
  ...file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? base : [])),
];

export const hasForeignBase = (file: FrameworkFile, type: SymbolRef, names: RegExp): boolean =>
  file.ancestors(type).some((base) => names.test(foreignName(base)));

/** The project's type that a value is, or is an object of. */
export function projectType(value: Traced | undefined): SymbolRef | undefined {
  return value?.kind === 'symbol' || value?.kind === 'instance'
    ? { path: value.path, symbol: value.symbol }
    : undefined;
}

export function keywordOf({ keywords }: TracedCall, name: string): Traced {
  return (keywords.kind === 'object' && keywords.entries.find(([key]) => key === name)?.[1]) || ABSENT;
}

export const typeArgument = (call: TracedCall, position = 0): Traced => keywordOf(call, typeArgumentKey(position));

/** What a receiver is by its declared type, also where it is a field or a property. */
export function declaredType(file: FrameworkFile, typed: Traced): Traced {
  return typed.kind === 'symbol' ? file.typeOf(typed) : typed;
}

export const publicMembersIn = ({ notes }: FrameworkFile): PublicMembers =>
  (notes?.[PUBLIC_MEMBERS] ?? {}) as PublicMembers;
