// Controllers, and the code that runs ahead of their handlers.

import type { FrameworkFile } from '../../model/framework-file.js';
import { anyOf, HOLE, joined, type SymbolRef, type Traced } from '../../model/traced.js';
import {
  type Annotation,
  annotationsOf,
  attribute,
  explainIn,
  foreignName,
  inherited,
  lineOf,
  type OwnType,
  placeOf,
  resultsOf,
  typesIn,
} from './annotations.js';
import { contextPathOf, withSettings } from './settings.js';

export const CONTROLLER = /^(Rest)?Controller$/;
const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)Mapping$|^(Http|Get|Post|Put|Patch|Delete)Exchange$/;
const AROUND_HANDLERS = /^(ModelAttribute|InitBinder|ExceptionHandler)$/;
const ADVICE = /^(Rest)?ControllerAdvice$/;
const FILTER = /^(Filter|OncePerRequestFilter|GenericFilterBean|HttpFilter|WebFilter)$/;
const FILTER_METHOD = /^(doFilter|doFilterInternal|shouldNotFilter|filter)$/;

function pathsOf(file: FrameworkFile, mappings: readonly Annotation[]): Traced {
  const written = mappings.flatMap(({ call }) => attribute(file, call, 'value', 'path', 'url'));
  const paths = written.flatMap((path) => file.texts(path)).map((path) => withSettings(file, path));
  return anyOf(...(paths.length > 0 ? paths : ['']));
}

function methodsOf(file: FrameworkFile, { name, call }: Annotation): string[] {
  const verb = name.replace(/Mapping|Exchange/, '');
  if (verb !== 'Request' && verb !== 'Http') return [verb];
  const methods = attribute(file, call, 'method').map((method) => foreignName(method) || (file.text(method) ?? ''));
  return methods.includes('') ? [] : methods;
}

function applicationOf(file: FrameworkFile): string {
  const application = `spring in ${file.packageFolder()}`;
  file.router(application, { prefix: contextPathOf(file), isApp: true });
  return application;
}

const membersWith = (file: FrameworkFile, type: SymbolRef, wanted: RegExp): SymbolRef[] => {
  const line = lineOf(file, type);
  return [...file.members(type)].flatMap(([name, member]) =>
    inherited(file, line, wanted, name).length > 0 ? [member] : [],
  );
};

/** The handlers of a class whose results name a view, each with the place that stands for it in this file. */
export function viewHandlers(file: FrameworkFile, type: OwnType): { from: string; line: number; results: Traced[] }[] {
  const line = lineOf(file, type);
  if (inherited(file, line, /^Controller(Advice)?$/).length === 0) return [];
  if (inherited(file, line, /^ResponseBody$/).length > 0) return [];
  const withBody = new Set(membersWith(file, type, /^ResponseBody$/).map(({ symbol }) => symbol));
  return [...membersWith(file, type, MAPPING), ...membersWith(file, type, /^ExceptionHandler$/)]
    .filter(({ symbol }) => !withBody.has(symbol))
    .map((handler) => ({ ...placeOf(file, handler, type), results: resultsOf(file, handler) }));
}

/** A real client follows a redirect, so that the next handler runs for the same test. */
function readRedirects(file: FrameworkFile, type: OwnType): void {
  for (const { results, ...place } of viewHandlers(file, type)) {
    for (const text of results.flatMap((result) => file.texts(result))) {
      const [, way, path] = /^(redirect|forward):(.*)/s.exec(text) ?? [];
      if (path === undefined) continue;
      const url = path.startsWith('/') ? contextPathOf(file) + path : path;
      file.request(place, { method: way === 'redirect' ? 'GET' : undefined, url, isLoose: true });
    }
  }
}

function readController(file: FrameworkFile, type: OwnType, line: readonly SymbolRef[]): void {
  const router = `${type.path}#${type.symbol}`;
  const ofClass = inherited(file, line, MAPPING);
  file.mount(type, applicationOf(file), router, { prefix: pathsOf(file, ofClass) });
  const shared = ofClass.flatMap((mapping) => methodsOf(file, mapping));
  const members = [...file.members(type)].map(([name, handler]) => ({
    handler,
    mappings: inherited(file, line, MAPPING, name),
  }));
  const handlers = new Set(members.flatMap(({ handler, mappings }) => (mappings.length > 0 ? [handler.symbol] : [])));
  const middleware = membersWith(file, type, AROUND_HANDLERS).filter(({ symbol }) => !handlers.has(symbol));
  for (const { handler, mappings } of members) {
    for (const mapping of mappings) {
      const method = [...shared, ...methodsOf(file, mapping)];
      const place = placeOf(file, handler, type);
      file.route(place, { router, method, path: pathsOf(file, [mapping]), handler, middleware });
    }
  }
  explainIn(file, type, MAPPING);
  explainIn(file, type, AROUND_HANDLERS);
}

function readFilter(file: FrameworkFile, type: OwnType): void {
  if (!file.ancestors(type).some((base) => FILTER.test(foreignName(base)))) return;
  const methods = [...file.members(type)].flatMap(([name, member]) => (FILTER_METHOD.test(name) ? [member] : []));
  if (methods.length > 0) file.middleware(type, applicationOf(file), methods);
}

/** An interface that Feign or Spring implements asks for the routes that its annotations name. */
function readClientInterface(file: FrameworkFile, type: OwnType): void {
  const own = annotationsOf(file, type);
  const feign = own.find(({ name }) => name === 'FeignClient');
  const ofClass = own.filter(({ name }) => MAPPING.test(name));
  const bases = feign ? ['url', 'path'].flatMap((name) => attribute(file, feign.call, name)) : [];
  const base = withSettings(file, bases.map((part) => file.text(part) ?? HOLE).join(''));
  for (const member of file.members(type).values()) {
    for (const mapping of annotationsOf(file, member)) {
      if (!MAPPING.test(mapping.name) || !(feign || mapping.name.endsWith('Exchange'))) continue;
      const url = joined(base, '/', pathsOf(file, ofClass), '/', pathsOf(file, [mapping]));
      const urls = file.texts(url).map((text) => text.replace(/(?<!:)\/{2,}/g, '/'));
      file.request(placeOf(file, member, type), { method: anyOf(...methodsOf(file, mapping)), url: anyOf(...urls) });
    }
  }
}

export function readRoutes(file: FrameworkFile): void {
  for (const type of typesIn(file, 'interface')) readClientInterface(file, type);
  for (const type of typesIn(file, 'class')) {
    const own = annotationsOf(file, type);
    if (own.length === 0) continue;
    if (own.some(({ name }) => CONTROLLER.test(name))) readController(file, type, lineOf(file, type));
    else if (own.some(({ name }) => ADVICE.test(name))) {
      file.middleware(type, applicationOf(file), membersWith(file, type, AROUND_HANDLERS));
      explainIn(file, type, AROUND_HANDLERS);
    } else readFilter(file, type);
    readRedirects(file, type);
  }
}
