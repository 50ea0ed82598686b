import type { Call, FrameworkFile, RouterRef } from '../../model/framework-file.js';
import { readPattern } from '../go-http/patterns.js';
import { serve } from '../go-http/serve.js';

const VERB = /^(Get|Post|Put|Patch|Delete|Head|Options|Connect|Trace)$/;

export function readChi(file: FrameworkFile, call: Call, router: RouterRef): void {
  const { name, args, value } = call;
  if (VERB.test(name)) serve(file, call, args, ([path, handler]) => ({ router, method: name, path, handler }));
  else if (name === 'Method' || name === 'MethodFunc')
    serve(file, call, args, ([method, path, handler]) => ({ router, method, path, handler }));
  else if (name === 'Handle' || name === 'HandleFunc')
    serve(file, call, args, ([path, handler]) => ({ router, handler, ...readPattern(file, path), isSubtree: false }));
  else if (name === 'Mount')
    serve(file, call, args, ([path, handler]) => ({ router, path, handler, isSubtree: true, strips: true }));
  else if (name === 'Use') file.middleware(call, router, args);
  else if (name === 'With') {
    file.mount(call, router, value);
    file.middleware(call, value, args);
  } else if (name === 'Route' || name === 'Group') {
    const prefix = name === 'Route' ? args[0] : undefined;
    const fill = args.at(-1);
    file.mount(call, router, value, { prefix });
    if (fill) file.mount(call, value, fill);
  }
}
