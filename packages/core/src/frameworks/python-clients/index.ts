// The requests that Python makes: with requests, httpx and aiohttp, and with the test clients of Flask and Starlette.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { anyOf, firstGiven, type Given, HOLE, joined, type Traced } from '../../model/traced.js';
import { ROUTE_NAME_MARK } from '../../model/wiring.js';
import type { Framework } from '../framework.js';
import { argumentOf, holdsFixtures, startsWithSlash } from '../python-routers/routers.js';
import { type Client, clientOf, isNamedAsClient } from './clients.js';

const SENDS = /^(get|post|put|patch|delete|head|options|request|stream|build_request|open|websocket_connect)$/;
const TAKES_METHOD = /^(request|stream|build_request)$/;
const ORIGIN = /^\w+:\/\/[^/]*/;

function methodOf(call: Call): Given {
  if (TAKES_METHOD.test(call.name)) return call.argument('method', 0);
  if (call.name === 'open') return firstGiven(call.argument('method'), 'GET');
  return call.name === 'websocket_connect' ? 'WS' : call.name;
}

function withBase(file: FrameworkFile, { made }: Client, url: Traced, isTestCode: boolean): Traced {
  const written = made ? file.texts(argumentOf(made, 'base_url')) : [];
  // In a test the host is made up, and the request goes to the application all the same.
  const bases = written.map((base) => (isTestCode ? base.replace(ORIGIN, '') : base).replace(/\/$/, ''));
  if (!bases.some(Boolean)) return url;
  const texts = file.texts(url);
  const isWhole = texts.some((text) => ORIGIN.test(text) || text.includes(ROUTE_NAME_MARK));
  // A base ahead of a URL that cannot be read would pass for all of it.
  const isUnread = texts.every((text) => text === HOLE) && (isTestCode || file.settle(url).kind !== 'parameter');
  if (isWhole || isUnread) return url;
  return joined(anyOf(...bases), texts.some((text) => /^\w/.test(text)) ? '/' : '', url);
}

/** A fixture, and the object that one gives, get their URL by ways that no call shows. */
function isFilledUnseen(file: FrameworkFile, { from }: Call, url: Traced): boolean {
  const type = { path: file.path, symbol: from.split('.')[0] ?? '' };
  // The methods of a test case are called by its subclasses, in plain sight.
  const isCase = (): boolean =>
    file.ancestors(type).some((base) => base.kind === 'foreign' && base.name.endsWith('TestCase'));
  const isGiven =
    (from.includes('.') && !isCase()) || file.decorators.some((one) => one.from === from && one.name === 'fixture');
  return isGiven && file.texts(url).some((text) => !/\w/.test(text) && text.includes(HOLE));
}

function readCall(file: FrameworkFile, call: Call, isTestCode: boolean): void {
  const { name, receiver, target } = call;
  if (target.kind === 'symbol') return;
  const written = call.argument('url', TAKES_METHOD.test(name) ? 1 : 0);
  const url =
    written.kind === 'absent' || call.args.length === 0 ? firstGiven(written, call.argument('path')) : written;
  const isImported =
    receiver.kind === 'absent' && target.kind === 'foreign' && /^(requests|httpx)\b/.test(target.module);
  const client = isImported ? {} : clientOf(file, receiver, isTestCode);
  const method = methodOf(call);
  if (isTestCode && !file.isTest && (client || isNamedAsClient(receiver)) && isFilledUnseen(file, call, url))
    file.request(call, { method, url: HOLE });
  if (client) {
    // Flask's client asks for the root by default.
    const given = file.settle(url).kind === 'absent' ? anyOf('/') : url;
    file.request(call, { method, url: withBase(file, client, given, isTestCode) });
  } else if (receiver.kind !== 'absent' && !file.origin(receiver)) {
    // A test that is taken to request nothing would be missed, so there a name or a path is evidence enough.
    const isNamed = isNamedAsClient(receiver);
    if (isTestCode && isNamed) file.request(call, { method, url });
    else if (name !== 'open' && (isTestCode || isNamed) && startsWithSlash(file, url))
      file.request(call, { method, url, isGuess: true, isLoose: !isTestCode });
  }
}

function read(file: FrameworkFile): void {
  const isTestCode = file.isTest || holdsFixtures(file) || /(^|\/)tests?\//.test(file.path);
  for (const call of file.calls) if (SENDS.test(call.name)) readCall(file, call, isTestCode);
}

export const pythonClients: Framework = {
  name: 'requests and httpx',
  reads:
    "Requests by requests, httpx, aiohttp, `TestClient` and Flask's `test_client()`, also where a pytest fixture gives the client.",
  languages: ['Python'],
  read,
};
