// The requests that JavaScript makes: `fetch` and its like, and objects with a method for each verb.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, memberOf } from '../../model/traced.js';
import type { Framework } from '../framework.js';

const FETCHES = /^(\$?fetch|nodeFetch|ofetch|useFetch|useLazyFetch)$/;

function readFetch(file: FrameworkFile, call: Call): void {
  const [url, options] = call.args;
  if (url) file.request(call, { url, method: firstGiven(memberOf(options, 'method'), 'GET') });
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) if (FETCHES.test(call.name) && call.target.kind !== 'symbol') readFetch(file, call);
}

export const javaScriptClients: Framework = { name: 'fetch', languages: ['TypeScript'], read };
