// Which values are routers, and of which library.

import { folderOf } from '../../files/paths.js';
import type { Call, FrameworkFile, RouterRef } from '../../model/framework-file.js';
import type { SymbolRef, Traced } from '../../model/traced.js';

export type Library = 'net/http' | 'chi' | 'gin' | 'echo' | 'gorilla';

/** With the names of the types that are routers, and of the calls that give one. */
const LIBRARIES: [Library, module: RegExp, router: RegExp][] = [
  ['net/http', /^net\/http$/, /^(New|Default)?ServeMux$/],
  ['chi', /^github\.com\/go-chi\/chi(\/v\d+)?$/, /^((New)?(Router|Mux)|With|Route|Group)$/],
  ['gin', /^github\.com\/gin-gonic\/gin$/, /^(New|Default|Engine|RouterGroup|IRoute[rs]|Group|Use|[A-Z]+|Any)$/],
  ['echo', /^github\.com\/labstack\/echo(\/v\d+)?$/, /^(New|Echo|Group)$/],
  ['gorilla', /^github\.com\/gorilla\/mux$/, /^((New)?Router|Subrouter|StrictSlash|SkipClean|UseEncodedPath)$/],
];

export const DEFAULT_MUX = 'net/http DefaultServeMux';

export function libraryOf(file: FrameworkFile, value: Traced): Library | undefined {
  const origin = file.origin(value);
  const name = origin?.steps.at(-1)?.name ?? '';
  return origin && LIBRARIES.find(([, module, router]) => module.test(origin.module) && router.test(name))?.[0];
}

/** The project's type that a settled value is of. */
export function typeOf(value: Traced): SymbolRef | undefined {
  const type = value.kind === 'call' ? value.callee : value.kind === 'parameter' ? value.type : value;
  return type.kind === 'symbol' || type.kind === 'instance' || type.kind === 'this' ? type : undefined;
}

const fieldRouter = ({ path, symbol }: SymbolRef, field: string): string => `${folderOf(path)} ${symbol}.${field}`;

/** A struct's field is one router in all the methods of that struct, whichever files they are in. */
export function routerOf(file: FrameworkFile, value: Traced): RouterRef {
  const settled = file.settle(value);
  if (settled.kind === 'foreign') return DEFAULT_MUX;
  const type = settled.kind === 'member' ? typeOf(settled.holder) : undefined;
  return type && settled.kind === 'member' ? fieldRouter(type, settled.name) : value;
}

export const importsRouter = ({ imports }: FrameworkFile): boolean =>
  imports.some(({ specifier }) => LIBRARIES.some(([, module]) => module.test(specifier)));

/** Reads `Server{router: r}`. */
export function readFields(file: FrameworkFile, call: Call): void {
  if (call.argument('').kind === 'absent') return;
  const { target } = call;
  if (target.kind !== 'symbol') return;
  for (const [field, value] of file.entries(call.value.keywords)) {
    if (/^(call|parameter|member)$/.test(value.kind) && libraryOf(file, value))
      file.sameRouter(fieldRouter(target, field), routerOf(file, value));
  }
}
