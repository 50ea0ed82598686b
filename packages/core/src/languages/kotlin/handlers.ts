// Finds the lambdas that serve a route, by the look of the calls around them.
import type { InlineHandler } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { argumentsOf, calleeOf, typesAround } from './syntax.js';

const VERB = /^(get|post|put|patch|delete|head|options|webSocket|sse)$/;

function pathOf(call: Node): string {
  const [first] = argumentsOf(call);
  const written = first && !first.isTrailing ? first.value : call.ofType('type_arguments')?.children[0];
  return written?.text.replace(/^"|"$/g, '').replace(/^\/|\/$/g, '') ?? '';
}

/** `prefix` is undefined outside a router. */
function collect(node: Node, prefix: string[] | undefined, handlers: InlineHandler[]): void {
  const name = node.type === 'call_expression' ? (calleeOf(node)?.text ?? '') : '';
  const lambda = name ? argumentsOf(node).find(({ isTrailing }) => isTrailing)?.value : undefined;
  if (lambda && prefix && VERB.test(name)) {
    const method = /^(webSocket|sse)$/.test(name) ? 'GET' : name.toUpperCase();
    handlers.push({ node: lambda, route: `${method} /${[...prefix, pathOf(node)].filter(Boolean).join('/')}` });
    return;
  }
  const receiver = node.type === 'function_declaration' ? typesAround(node).receiver?.text : undefined;
  const opensRouter = /(^|\.)routing$/.test(name) || /^(Route|Routing|RootRoute)$/.test(receiver ?? '');
  const inner = opensRouter ? [] : prefix && name === 'route' ? [...prefix, pathOf(node)] : prefix;
  for (const child of node.children) collect(child, inner, handlers);
}

export function findInlineHandlers(root: Node): InlineHandler[] {
  const handlers: InlineHandler[] = [];
  if (/\brouting\b/.test(root.source.text)) collect(root, undefined, handlers);
  return handlers;
}
