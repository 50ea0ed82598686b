// Routers in the manner of Express: `router.get(path, ...handlers)` and `app.use(prefix, router)`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import type { Framework } from '../framework.js';

const METHOD = /^(get|post|put|patch|delete|head|options|all)$/;

const isRouter = (file: FrameworkFile, value: Traced): boolean => file.origin(value)?.module === 'express';

function readUse(file: FrameworkFile, call: Call): void {
  const [first, ...rest] = call.args;
  const hasPrefix = rest.length > 0 && /^(text|join)$/.test(file.settle(first).kind);
  const [prefix, given] = hasPrefix ? [first, rest] : [undefined, call.args];
  for (const value of given) {
    if (isRouter(file, value)) file.mount(call, call.receiver, value, { prefix });
    else file.middleware(call, call.receiver, [value], prefix);
  }
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    const { name } = call;
    if ((name !== 'use' && !METHOD.test(name)) || !isRouter(file, call.receiver)) continue;
    const [path, ...handlers] = call.args;
    const handler = handlers.pop();
    file.sameRouter(call.value, call.receiver);
    if (name === 'use') readUse(file, call);
    else if (handler) file.route(call, { router: call.receiver, method: name, path, handler, middleware: handlers });
  }
}

export const express: Framework = {
  name: 'Express',
  languages: ['TypeScript'],
  imports: /^express$/,
  dependencies: ['express'],
  read,
};
