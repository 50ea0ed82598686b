// Questions that all parts of Django ask about a file and its values.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import type { Given, SymbolRef, Traced, Tracer } from '../../model/traced.js';
import { SETTINGS } from './names.js';

export type OwnSymbol = FrameworkFile['symbols'][number];

export const TOP: CodePlace = { from: '', line: 1 };

export const placeOf = ({ name, startLine }: OwnSymbol): CodePlace => ({ from: name, line: startLine });

export const symbolIn = ({ path }: FrameworkFile, symbol: string): Traced & SymbolRef => ({
  kind: 'symbol',
  path,
  symbol,
});

export const usesDjango = (file: FrameworkFile): boolean =>
  file.imports.some(({ specifier }) => /^(django|rest_framework)\b/.test(specifier)) ||
  file.workspace.providers(SETTINGS).length > 0;

/** `django.urls.path`, and the empty string for what is not foreign. */
export const foreignName = (value: Traced): string => (value.kind === 'foreign' ? `${value.module}.${value.name}` : '');

/** The dotted way from a package to a value, or to the first foreign base of its class. */
export function originName(tracer: Tracer, value: Given): string {
  const origin = tracer.origin(value);
  return origin ? [origin.module, ...origin.steps.map(({ name }) => name)].join('.') : '';
}

export const foreignBases = (tracer: Tracer, type: SymbolRef): string[] =>
  tracer.ancestors(type).map(foreignName).filter(Boolean);

/** The last name of something that is written by its name. */
export function lastNameOf(value: Traced): string {
  if (value.kind === 'unknown') return value.written ?? '';
  const name = value.kind === 'symbol' ? value.symbol : 'name' in value ? value.name : '';
  return name.slice(name.lastIndexOf('.') + 1);
}

/** What `shop.views.index` names in the project. */
export function dottedSymbol(file: FrameworkFile, dotted: string): SymbolRef | undefined {
  const [, module, name] = /^(\w[\w.]*)\.(\w+)$/.exec(dotted) ?? [];
  const path = module && file.resolve(module);
  const value = path && name ? file.exported(path, name) : undefined;
  return value?.kind === 'symbol' ? { path: value.path, symbol: value.symbol } : undefined;
}

/** For a class that is given to Django, which may call any of its methods. */
export function useWhole(file: FrameworkFile, place: CodePlace, type: SymbolRef): void {
  for (const used of [type, ...file.members(type).values()]) file.use(place, used, { isPossible: true });
}

/** Says that the first such string from a line on has been accounted for. Values do not know their lines. */
export function explainString(file: FrameworkFile, text: string, since: number): void {
  const lines = file.workspace.read(file.path)?.split('\n') ?? [];
  const at = lines.findIndex((line, index) => index + 1 >= since && line.split(/["']/).includes(text));
  if (at >= 0) file.explain({ from: '', line: at + 1 });
}
