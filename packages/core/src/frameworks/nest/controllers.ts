// Controllers, and the guards, interceptors, pipes and filters ahead of their routes.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import {
  ABSENT,
  firstGiven,
  type Given,
  memberOf,
  type SymbolRef,
  symbolKey,
  type Traced,
} from '../../model/traced.js';
import { classesIn, flatItems, foreignName } from '../containers/values.js';
import { type Application, applicationsOf, modulePath, prefixer, versionSegments } from './application.js';

const VERB = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Search|Sse)$/;
const ENHANCES = /^Use(Guards|Interceptors|Pipes|Filters)$/;
export const ENTRY_POINTS = ['canActivate', 'intercept', 'transform', 'catch', 'use'];

export interface Decoration {
  name: string;
  args: Traced[];
}

const UNREAD: Decoration = { name: '', args: [] };
/** GraphQL has a `@Query` of its own, which makes a resolver. */
const READ = /^@nestjs\/(?!graphql)/;

/** Nest's own decorators that a decorator comes to, since the project may bundle them with `applyDecorators`. */
export function decorationsOf(file: FrameworkFile, value: Traced, depth = 0): Decoration[] {
  return flatItems(file, value)
    .flatMap(file.options)
    .flatMap((call) => {
      if (call.kind !== 'call' || depth > 4) return [UNREAD];
      const name = foreignName(call.callee.kind === 'call' ? call.callee.callee : call.callee, READ);
      if (name === 'applyDecorators') return call.args.flatMap((part) => decorationsOf(file, part, depth + 1));
      return [name ? { name, args: call.args } : UNREAD];
    });
}

const decorationsOn = (file: FrameworkFile, symbol: SymbolRef): Decoration[] =>
  file.decoratorsOf(symbol).flatMap((decorator) => decorationsOf(file, decorator));

/** Classes with the methods by which Nest runs them, and plain functions. */
export function enhancers(file: FrameworkFile, place: CodePlace, types: readonly SymbolRef[]): SymbolRef[] {
  return types.flatMap((type) => {
    const members = file.members(type);
    // Unlike its methods, a constructor runs as the application starts.
    const maker = members.get('constructor');
    if (maker) file.use(place, maker, { isCall: true });
    return [type, ...ENTRY_POINTS.flatMap((name) => members.get(name) ?? [])];
  });
}

export const controllerRouter = ({ router }: Application, type: SymbolRef): string => `${router} ${symbolKey(type)}`;

const textsOr = (file: FrameworkFile, value: Given): string[] => {
  const texts = file.texts(value);
  return texts.length > 0 ? texts : [''];
};

export function readController(file: FrameworkFile, decorator: Call, [options]: readonly Traced[]): void {
  const type = { path: file.path, symbol: decorator.from };
  const isObject = file.settle(options).kind === 'object';
  const bases = textsOr(file, isObject ? memberOf(options, 'path') : options);
  const enhancersIn = (values: readonly Traced[]): SymbolRef[] =>
    enhancers(
      file,
      decorator,
      values.flatMap((value) => classesIn(file, value)),
    );
  const listedBy = (all: readonly Decoration[]): Traced[] =>
    all.flatMap(({ name, args }) => (ENHANCES.test(name) ? args : []));
  const line = [type, ...file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : []))];
  const shared = enhancersIn(listedBy(line.flatMap((one) => decorationsOn(file, one))));

  const applications = applicationsOf(file).map((application) => {
    const router = controllerRouter(application, type);
    file.router(application.router, { isApp: application.isStarted });
    file.mount(decorator, application.router, router);
    file.middleware(decorator, router, shared);
    const above = modulePath(file, application.trees, type) ?? '';
    return { application, router, above, prefixOf: prefixer(file, application) };
  });

  for (const handler of file.members(type).values()) {
    const decorations = decorationsOn(file, handler);
    const verb = decorations.find(({ name }) => VERB.test(name));
    if (!verb) continue;
    const written = handler.path === file.path ? file.decorators.filter(({ from }) => from === handler.symbol) : [];
    const place = written.find(({ name }) => name === verb.name) ?? written[0] ?? decorator;
    const pipes = written.flatMap(({ on, args }) => (on === undefined ? [] : args));
    const middleware = enhancersIn([...listedBy(decorations), ...pipes]);
    // An inherited handler runs on an object of this class.
    if (!handler.symbol.startsWith(`${type.symbol}.`)) middleware.push(type);
    const method = verb.name === 'Sse' ? 'GET' : verb.name.toUpperCase();
    const version = firstGiven(
      decorations.find(({ name }) => name === 'Version')?.args[0],
      isObject ? memberOf(options, 'version') : ABSENT,
    );
    const tails = bases.flatMap((base) => textsOr(file, verb.args[0]).map((own) => `${base}/${own}`));
    for (const { application, router, above, prefixOf } of applications) {
      for (const segment of versionSegments(file, application, version)) {
        for (const tail of tails.map((one) => `${above}/${one}`)) {
          const path = `${prefixOf(method, tail)}/${segment}/${tail}`.replace(/\/+/g, '/').replace(/(?<=.)\/$/, '');
          file.route(place, { router, method, path, handler, middleware });
        }
      }
    }
  }
}
