// A route, once a framework has told its parts.

import type { Call, FrameworkFile, RouteInput } from '../../model/framework-file.js';
import { anyOf, type Given, HOLE, type Traced } from '../../model/traced.js';
import { flattened } from './arguments.js';
import type { Router } from './routers.js';

/** In `asyncHandler(show)`, the wrapper runs what it is given for the route alone. */
function explainWrappers(file: FrameworkFile, { from, line }: Call, value: Traced): void {
  if (value.kind !== 'call' || value.args.some(({ kind }) => kind === 'object')) return;
  const { callee } = value;
  if (callee.kind !== 'foreign' && callee.kind !== 'symbol') return;
  const wrapper = file.calls.find((call) => call.from === from && call.line >= line && call.value === value);
  if (!wrapper) return;
  file.explain(wrapper);
  for (const inner of value.args) explainWrappers(file, wrapper, inner);
}

/** A regular expression, or a path that starts with a word that is not known. No caller has yet to say what it is. */
function isUnreadable(file: FrameworkFile, path: Given): boolean {
  const isOpen = (value: Traced): boolean =>
    value.kind === 'parameter' ||
    (value.kind === 'member' && isOpen(value.holder)) ||
    ('parts' in value && value.parts.some(isOpen));
  const texts = file.texts(path);
  return texts.every((text) => text.startsWith(HOLE) && text[1] !== '/') && !isOpen(file.settle(path));
}

/** `/files/:name?`, or `/files{/:name}` since Express 5. */
const OPTIONAL_END = /^(.*?)(?:(\/:\w+)\?|\{(\/:\w+)\})$/;

/** A path that ends in an optional parameter is served with it and without. */
function pathsOf(file: FrameworkFile, path: Given): Given {
  const [, start, one, other] = OPTIONAL_END.exec(file.text(path) ?? '') ?? [];
  return start === undefined ? path : anyOf(start, start + (one ?? other));
}

/** The last of `handlers` answers, and the others run ahead of it. */
export function addRoute(
  file: FrameworkFile,
  call: Call,
  router: Router,
  { method, path, handlers }: Pick<RouteInput, 'method' | 'path'> & { handlers: readonly Traced[] },
): void {
  const middleware = flattened(file, handlers);
  const handler = middleware.pop();
  // Left unsaid, the call makes answers incomplete, which is better than a wrong path.
  if (!handler || isUnreadable(file, path)) return;
  if (router.isGuess) {
    // An HTTP client has the same methods, but is given no code.
    const isRoute = file.codeIn(handler).length > 0 && file.settle(handler).kind !== 'object';
    if (!isRoute || !file.texts(path).some((text) => text === '' || /[/*]/.test(text))) return;
  }
  file.route(call, {
    router: router.value,
    method: method === 'del' ? 'delete' : method,
    path: pathsOf(file, path),
    handler,
    middleware,
  });
  explainWrappers(file, call, handler);
}
