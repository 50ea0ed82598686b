// The routes of one pattern, by what kind of view it has.

import type { FrameworkFile, RouteInput } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type SymbolRef, type Traced, type TracedCall } from '../../model/traced.js';
import { foreignBases, lastNameOf } from './values.js';

export type Pattern = Pick<RouteInput, 'router' | 'path' | 'name'>;

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
/** These bases answer no method themselves. */
const BARE_VIEW = /\.(View|APIView|GenericAPIView|\w+Mixin|Generic|ABC)$/;
const DECORATOR_METHODS: Record<string, string[]> = { require_GET: ['GET'], require_POST: ['POST'] };

function methodsOf(file: FrameworkFile, view: SymbolRef): string[] | undefined {
  for (const { callee, args } of file.decoratorsOf(view)) {
    const name = lastNameOf(callee);
    if (name === 'api_view' || name === 'require_http_methods') return args[0] ? file.texts(args[0]) : ['GET'];
    if (Object.hasOwn(DECORATOR_METHODS, name)) return DECORATOR_METHODS[name];
  }
  return undefined;
}

/** The REST framework's inherited `partial_update` calls `update`. */
export function routeToAction(
  file: FrameworkFile,
  place: CodePlace,
  route: Pattern & Pick<RouteInput, 'method' | 'middleware'>,
  [type, action]: [SymbolRef, string],
): void {
  const members = file.members(type);
  const handler = members.get(action) ?? (action === 'partial_update' ? members.get('update') : undefined) ?? type;
  file.route(place, { ...route, handler, middleware: [...(route.middleware ?? []), type] });
}

function routeToClass(
  file: FrameworkFile,
  place: CodePlace,
  route: Omit<RouteInput, 'handler'>,
  type: SymbolRef,
): void {
  const members = file.members(type);
  const verbs = VERBS.filter((verb) => members.has(verb));
  if (verbs.length > 0 && foreignBases(file, type).every((base) => BARE_VIEW.test(base)))
    for (const method of verbs) routeToAction(file, place, { ...route, method }, [type, method]);
  else file.route(place, { ...route, handler: type });
}

/** A feed is made as the patterns load, which runs none of its methods. */
function routeToFeed(file: FrameworkFile, place: CodePlace, pattern: Pattern, type: SymbolRef): void {
  const members = file.members(type);
  const making = members.get('__init__');
  if (making) file.use(place, making, { isCall: true });
  members.delete('__init__');
  for (const { name, from, line } of file.calls)
    if (name === type.symbol && from === place.from) file.register({ from, line }, type);
  const middleware = [type, ...members.values()];
  file.route(place, { ...pattern, handler: members.get('items') ?? type, middleware });
  for (const member of members.values()) file.provide({ kind: 'django feed', name: type.symbol }, place, member);
}

const isAsView = (value: Traced): boolean => value.kind === 'call' && lastNameOf(value.callee) === 'as_view';

export function routeToView(file: FrameworkFile, place: CodePlace, pattern: Pattern, view: Traced): void {
  const [made] = file.find(view, isAsView) as TracedCall[];
  const holder = made?.callee.kind === 'member' ? made.callee.holder : undefined;
  const code = file.codeIn(view);
  const last = code.at(-1);
  if (made && holder?.kind === 'symbol') {
    const route = { ...pattern, middleware: code };
    const actions = file.entries(made.args[0] ?? memberOf(made.keywords, 'actions'));
    for (const [method, action] of actions)
      routeToAction(file, place, { ...route, method }, [holder, file.text(action) ?? '']);
    if (actions.length === 0) routeToClass(file, place, route, holder);
  } else if (last && foreignBases(file, last).some((base) => base.endsWith('.Feed')))
    routeToFeed(file, place, pattern, last);
  else file.route(place, { ...pattern, method: last && methodsOf(file, last), handler: view });
}
