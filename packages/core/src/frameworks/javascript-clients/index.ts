// The requests that JavaScript makes: `fetch` and its like, and objects with a method for each verb.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, memberOf } from '../../model/traced.js';
import type { Framework } from '../framework.js';
import { readBrowserCall } from './browsers.js';
import { guessFromOptions, guessVerb, NAMES_A_SENDER } from './guesses.js';
import { CLIENT_MODULE, readLibraryCall, VERB } from './libraries.js';

const FETCHES = /^(\$?fetch|nodeFetch|crossFetch|ofetch|useFetch|useLazyFetch|EventSource)$/;
/** Their key is a URL by custom only. */
const FETCHES_BY_KEY = /^useSWR(Immutable)?$/;

function readFetch(file: FrameworkFile, call: Call): void {
  const [first, options] = call.args;
  const url = first?.kind === 'function' ? first.returns : first;
  if (url) file.request(call, { url, method: firstGiven(memberOf(options, 'method'), 'GET') });
}

function readVerb(file: FrameworkFile, call: Call): void {
  if (call.args.length === 0 || file.isFunction(call.target) || call.receiver.kind === 'absent') return;
  const origin = file.origin(call.receiver);
  if (origin && CLIENT_MODULE.test(origin.module)) {
    // After the verb come `.set()`, `.send()` and the response's `.headers.get()`.
    if (!origin.steps.some(({ name, call }) => call && VERB.test(name))) readLibraryCall(file, call, origin);
  } else if (!origin?.steps.some(({ name }) => /^[A-Z]/.test(name)) && !file.isFunction(call.value.callee)) {
    guessVerb(file, call);
  }
}

function readSender(file: FrameworkFile, call: Call): void {
  if (call.args.length === 0) return;
  const origin = file.origin(call.value.callee);
  // `supertest(app)` makes a client, where `axios(url)` sends a request.
  const sends = origin && CLIENT_MODULE.test(origin.module) && !/^supertest|chai-http|openapi/.test(origin.module);
  if (sends && origin.steps.every(({ name }) => /^(create|extend|request|fetch|default|)$/.test(name)))
    readLibraryCall(file, call, origin);
  else guessFromOptions(file, call);
}

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    const { name } = call;
    if (readBrowserCall(file, call)) continue;
    if (VERB.test(name)) readVerb(file, call);
    else if (FETCHES.test(name) && call.target.kind !== 'symbol') readFetch(file, call);
    else if (FETCHES_BY_KEY.test(name)) file.request(call, { method: 'GET', url: call.args[0], isGuess: true });
    else if (name === 'sendBeacon') file.request(call, { method: 'POST', url: call.args[0] });
    else if (name === 'ky' || name === 'got' || NAMES_A_SENDER.test(name)) readSender(file, call);
  }
}

export const javaScriptClients: Framework = {
  name: 'JavaScript HTTP clients',
  reads: 'Requests by `fetch`, axios, ky, got, ofetch, SWR, openapi-fetch, supertest, Playwright and Cypress.',
  languages: ['TypeScript'],
  read,
};
