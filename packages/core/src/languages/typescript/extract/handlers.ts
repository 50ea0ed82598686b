// A function that is written into a route is a symbol, so that an edit to it reaches that route alone. Syntax alone
// decides. One that turns out to be no handler loses nothing by it, since the code around it refers to it.
import type { SymbolFact } from '../../../model/facts.js';
import { type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { declare } from './declarations.js';
import { dottedName, isFunctionValue, literalText, memberAccess, nameText, runsAtOnce, uncast } from './syntax.js';

const VERBS = 'get|post|put|patch|delete|del|head|options|all';
const VERB = new RegExp(`^(${VERBS})$`);
const MAY_HAVE_ROUTES = new RegExp(`\\.(${VERBS}|route|register|on|query|mutation|subscription)\\s*[(<]`);
const ROUTER_NAME = /(router|routes?|app|server|fastify|hono)$/i;
/** Their `get` takes a URL and a callback. */
const CLIENT_NAME = /^(\$|jQuery|https?|request|superagent|axios)$/;

interface WrittenRoute {
  method: string;
  path: Ts.Node | undefined;
  handler: Ts.Node | undefined;
}

function propertyIn(object: Ts.Node | undefined, name: string): Ts.Node | undefined {
  const inner = object && uncast(object);
  if (!inner || !ts.isObjectLiteralExpression(inner)) return undefined;
  const property = inner.properties.find((one) => nameText(one.name) === name);
  if (property && ts.isShorthandPropertyAssignment(property)) return property.name;
  return property && ts.isPropertyAssignment(property) ? property.initializer : property;
}

/** The function itself, or the one in `guarded(async () => …)`. */
function functionIn(written: Ts.Node | undefined): Ts.Node | undefined {
  const node = written && uncast(written);
  if (!node || ts.isMethodDeclaration(node)) return node;
  if (isFunctionValue(node)) return runsAtOnce(node) ? undefined : node;
  if (ts.isArrayLiteralExpression(node)) return functionIn(node.elements.at(-1));
  return ts.isCallExpression(node) ? node.arguments.map(functionIn).findLast(Boolean) : undefined;
}

function methodsIn(node: Ts.Node | undefined): string {
  const items = node && ts.isArrayLiteralExpression(node) ? node.elements : [node];
  const methods = items.map((item) => literalText(item)?.toLowerCase() ?? '');
  return methods.every((method) => VERB.test(method)) ? methods.join(',') : '';
}

/** The path that a chain such as `app.route('/a').get(…)` has been given. */
function chainedPath(receiver: Ts.Node): Ts.Node | undefined {
  const access = ts.isCallExpression(receiver) ? memberAccess(receiver.expression) : undefined;
  if (!access || !(access.name === 'route' || VERB.test(access.name))) return undefined;
  const [first] = (receiver as Ts.CallExpression).arguments;
  return access.name === 'route' || literalText(first) !== undefined ? first : chainedPath(access.receiver);
}

function routeIn({ arguments: args }: Ts.CallExpression, name: string, receiver: Ts.Node): WrittenRoute | undefined {
  const [first, second] = args;
  const last = args.at(-1);
  if (name === 'route') {
    const method = methodsIn(propertyIn(first, 'method')) || 'all';
    return {
      method,
      path: propertyIn(first, 'url') ?? propertyIn(first, 'path'),
      handler: propertyIn(first, 'handler'),
    };
  }
  if (name === 'register') return { method: methodsIn(second), path: first, handler: args[2] };
  if (name === 'on') return { method: methodsIn(first), path: second, handler: last };
  if (!first || !VERB.test(name)) return undefined;
  const method = name === 'del' ? 'delete' : name;
  const handler = propertyIn(last, 'handler') ?? last;
  // Koa's router takes a name ahead of the path.
  if (literalText(second) !== undefined) return { method, path: second, handler };
  const hasPath = ts.isStringLiteralLike(first) || ts.isTemplateExpression(first);
  return { method, path: (hasPath ? undefined : chainedPath(receiver)) ?? (second && first), handler };
}

function spelled(node: Ts.Node): string | undefined {
  if (ts.isArrayLiteralExpression(node)) return node.elements[0] && spelled(node.elements[0]);
  if (ts.isTemplateExpression(node))
    return (
      node.head.text + node.templateSpans.map((span) => (spelled(span.expression) ?? '{}') + span.literal.text).join('')
    );
  if (ts.isBinaryExpression(node)) return (spelled(node.left) ?? '{}') + (spelled(node.right) ?? '{}');
  const name = dottedName(node);
  return name ? `{${name}}` : literalText(node);
}

/** A resolver in one of tRPC's routers, `list: publicProcedure.query(() => …)`, is named by the keys around it. */
function resolverAt(call: Ts.CallExpression): ReturnType<typeof handlerAt> {
  const access = ts.isPropertyAssignment(call.parent) ? memberAccess(call.expression) : undefined;
  const [node] = call.arguments;
  if (!access || !/^(query|mutation|subscription)$/.test(access.name) || !node || !isFunctionValue(node))
    return undefined;
  let builder: Ts.Node = access.receiver;
  while (ts.isCallExpression(builder)) builder = memberAccess(builder.expression)?.receiver ?? builder.expression;
  if (!/procedure/i.test(dottedName(builder) ?? '')) return undefined;
  const keys: string[] = [];
  for (let above = call.parent; above; above = above.parent)
    if (ts.isPropertyAssignment(above)) keys.unshift(nameText(above.name) ?? '{}');
  const method = access.name === 'mutation' ? 'POST' : 'GET';
  return { name: `${method} /${keys.join('.').replace(/[~#^\s\0]/g, '_')}`, node, at: access.at };
}

function handlerAt(call: Ts.CallExpression): { name: string; node: Ts.Node; at: Ts.Node } | undefined {
  const access = memberAccess(call.expression);
  const route = access && routeIn(call, access.name, access.receiver);
  const node = route?.method ? functionIn(route.handler) : undefined;
  const path = node && route?.path && spelled(route.path);
  if (!access || !route || !node || path === undefined) return undefined;
  const receiver = dottedName(access.receiver) ?? '';
  // `cache.get('key', load)` has the same form, so a path that does not look like one needs a router that does.
  if (/^(\{[^/]*\})?[/*]/.test(path) ? CLIENT_NAME.test(receiver) : !ROUTER_NAME.test(receiver)) return undefined;
  // The three signs have a meaning in the ids of functions.
  const plain = path.replace(/[~#^\s\0]/g, '_').replace(/^(?![/*{])/, '/');
  return { name: `${route.method.toUpperCase()} ${plain}`, node, at: access.at };
}

export function declareHandlers(file: FileContext): void {
  if (!MAY_HAVE_ROUTES.test(file.source.text) || file.hooks.all.some(({ isTest }) => isTest?.(file.path))) return;
  const visit = (node: Ts.Node): void => {
    if (file.handlers.has(node) || file.owners.get(node)?.test) return;
    const found = ts.isCallExpression(node) ? (handlerAt(node) ?? resolverAt(node)) : undefined;
    if (!found || file.owners.has(found.node)) {
      ts.forEachChild(node, visit);
      return;
    }
    // The earlier links of a chain lie deeper, and are named first.
    visit((node as Ts.CallExpression).expression);
    let name = found.name;
    for (let count = 2; file.symbols.has(name); count++) name = `${found.name} (${count})`;
    declare(file, found.node, name, 'function').startLine = file.lineOf(found.at);
    // No name in the code stands for it, and its `this` is not that of a declared function.
    file.declared.delete(found.node);
    const around = ts.findAncestor(node, (above) => file.owners.has(above));
    file.handlers.set(found.node, around && file.owners.get(around));
  };
  visit(file.source);
}

const isScope = (node: Ts.Node): boolean =>
  ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isBlock(node) || ts.isIterationStatement(node, false);

/** A handler sees the local variables around it, so it depends on the code that sets them. */
export function referToSurroundings(file: FileContext): void {
  const { references } = file.facts;
  const loose = file.handlers.size > 0 ? references.filter(({ from }) => from === '') : [];
  for (const [node, around] of file.handlers) {
    let outermost: Ts.Node | undefined;
    for (let above = node.parent; above; above = above.parent) if (isScope(above)) outermost = above;
    if (!outermost) continue;
    const { name: from, startLine: line } = file.owners.get(node) as SymbolFact;
    if (around) {
      references.push({ from, kind: 'references', line, target: file.make('symbol', around.name), written: 1 });
      continue;
    }
    // That code is no symbol, so the handler takes over what it uses.
    const [start, end] = [file.lineOf(outermost), file.lineAt(outermost.end)];
    const handlers = new Set([...file.handlers.keys()].map((other) => file.owners.get(other)?.name));
    for (const use of loose) {
      const isHandler = use.target[0] === 'symbol' && handlers.has(use.target[1]);
      if (use.line >= start && use.line <= end && !isHandler) references.push({ ...use, from, kind: 'references' });
    }
  }
}
