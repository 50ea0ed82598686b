// Classes that are registered with the admin, or as converters in URLs.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import { ADMIN, ADMIN_PAGE, URLCONF } from './names.js';
import { foreignBases, foreignName, originName, symbolIn, useWhole } from './values.js';

const ADMIN_MODULE = /^django\.contrib\.admin\b/;

/** Any page of the admin may ask any of its classes, if only for permission to list it. */
function addToAdmin(file: FrameworkFile, call: Call, handler: Traced): void {
  if (handler.kind !== 'absent') file.route(call, { router: ADMIN, path: '{path*}', name: ADMIN_PAGE, handler });
}

/** A site, and each model's admin, may add pages of their own. */
function isAdminsUrls(file: FrameworkFile, symbol: string): boolean {
  const type = /^(.*)\.get_urls$/.exec(symbol)?.[1];
  return type !== undefined && foreignBases(file, symbolIn(file, type)).some((base) => ADMIN_MODULE.test(base));
}

export function readRegistries(file: FrameworkFile): void {
  for (const call of file.decorators)
    if (call.name === 'register' && ADMIN_MODULE.test(foreignName(call.target)))
      addToAdmin(file, call, symbolIn(file, call.from));
  for (const call of file.calls) {
    if (call.name === 'register' && ADMIN_MODULE.test(originName(file, call.receiver))) {
      const given = file.settle(call.argument('admin_class', 1));
      // Without a class of the project's, the admin's own shows the model.
      const handlers = given.kind === 'symbol' ? [given] : file.items(call.args[0]);
      for (const handler of handlers) if (handler.kind === 'symbol') addToAdmin(file, call, handler);
      if (given.kind !== 'symbol') continue;
      for (const model of file.codeIn(call.args[0])) {
        file.use({ path: given.path, from: given.symbol, line: 0 }, model);
        file.register(call, model);
      }
      file.explain(call);
    } else if (/^(re_)?path$/.test(call.name) && isAdminsUrls(file, call.from)) {
      addToAdmin(file, call, call.argument('view', 1));
    } else if (call.name === 'register_converter') {
      for (const converter of file.codeIn(call.args[0])) useWhole(file, call, converter);
      file.provide(URLCONF, call, { kind: 'unknown' });
    }
  }
}
