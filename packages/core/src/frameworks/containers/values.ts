// Small questions about values, which the plug-ins for containers with decorators share.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import type { Given, SymbolRef, Traced, TracedCall, Tracer } from '../../model/traced.js';

/** The name of what is called, if it comes from one of these packages. An import may have given it another. */
export function foreignName(callee: Traced, packages: RegExp): string | undefined {
  const value = callee.kind === 'member' ? callee.typed : callee;
  return value.kind === 'foreign' && packages.test(value.module) ? value.name.split('.').at(-1) : undefined;
}

/** The items of a list and of the lists in it, as they are written. */
export function flatItems(tracer: Tracer, list: Given, depth = 0): Traced[] {
  const isList = (item: Traced): boolean => depth < 4 && tracer.options(item).some(({ kind }) => kind === 'list');
  return tracer.items(list).flatMap((item) => (isList(item) ? flatItems(tracer, item, depth + 1) : [item]));
}

/** The project's classes that a value is, or is an object of, or lists. */
export function classesIn(tracer: Tracer, value: Given): SymbolRef[] {
  return flatItems(tracer, value)
    .flatMap(tracer.options)
    .flatMap((option) => {
      const type = option.kind === 'call' ? option.callee : option.kind === 'parameter' ? option.type : option;
      return type.kind === 'symbol' || type.kind === 'instance' ? [{ path: type.path, symbol: type.symbol }] : [];
    });
}

/** The symbol at a place has the framework call a class's members, or those whose names match. */
export function useMembers(file: FrameworkFile, place: CodePlace, type: SymbolRef, names?: RegExp): void {
  for (const [name, member] of file.members(type))
    if (!names || names.test(name)) file.use(place, member, { isCall: true, isPossible: !names });
}

/** The class that a decorator stands in. */
export const holderOf = (file: FrameworkFile, { from }: Call): string =>
  file.symbols.find(({ name }) => name === from)?.parent ?? from;

/** The framework runs the decorated member on behalf of its class. */
export function runWithHolder(file: FrameworkFile, decorator: Call): void {
  const { from, line } = decorator;
  file.explain(decorator);
  file.use({ from: holderOf(file, decorator), line }, { path: file.path, symbol: from }, { isCall: true });
}

/** The argument of a class's decorator, such as `@Module({…})`. */
export const metadataOf = (tracer: Tracer, type: SymbolRef, packages: RegExp, names: RegExp): Traced | undefined =>
  tracer.decoratorsOf(type).find(({ callee }: TracedCall) => names.test(foreignName(callee, packages) ?? ''))?.args[0];
