// Finds the lambdas that are given to a router, by the look of the call.
import type { InlineHandler } from '../tree-sitter/inline-handlers.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { accessOf, argumentsOf, isFunctionLiteral, textOf } from './syntax.js';

const MAPS = /^Map(Get|Post|Put|Patch|Delete|Methods)$/;

export function findInlineHandlers(root: Node): InlineHandler[] {
  const handlers: InlineHandler[] = [];
  if (!/\.Map[GPDM]/.test(root.source.text)) return handlers;
  descend(root, (call) => {
    const [, verb] = MAPS.exec(accessOf(call.get('function'))?.name.text ?? '') ?? [];
    const args = verb ? argumentsOf(call).map(({ value }) => value) : [];
    const [path, node] = [args[0], args.at(-1)];
    if (!verb || !path || !node || !isFunctionLiteral(node.type)) return;
    const pattern = path.type === 'string_literal' ? textOf(path) : path.text;
    handlers.push({ node, route: `${verb === 'Methods' ? 'ANY' : verb.toUpperCase()} ${pattern || '/'}` });
  });
  return handlers;
}
