// URLs that are made from names, and the test client.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import {
  type Given,
  HOLE,
  joined,
  memberOf,
  type Traced,
  type TracedCall,
  type Tracer,
  traced,
} from '../../model/traced.js';
import { ROUTE_NAME_MARK, urlOfRoute } from '../../model/wiring.js';
import { ADMIN_PAGE, ANY_REQUEST, URLCONF } from './names.js';
import { foreignName, lastNameOf, originName, TOP, useWhole } from './values.js';
import { VERBS } from './views.js';

const REVERSES = /^(reverse|reverse_lazy|resolve_url)$/;
const CLIENT = /^(django|rest_framework)\.test\b.*([cC]lient)$/;
const TEST_CODE = /(^|\/)(conftest\.py|\w*test\w*\/)/;

export const isTestCode = (file: FrameworkFile): boolean => file.isTest || TEST_CODE.test(file.path);

const isDjango = (callee: Traced): boolean => /^(django|rest_framework)\./.test(foreignName(callee));

export const urlOfName = (name: string): string =>
  name.includes('/') ? name : urlOfRoute(name.startsWith('admin:') ? `admin:${ADMIN_PAGE}` : name);

function reversed(tracer: Tracer, name: Traced): Traced {
  const settled = tracer.settle(name);
  const [text = '', other] = tracer.texts(settled);
  const isKnown = other === undefined && (settled.kind === 'text' || text.startsWith('admin:'));
  return isKnown ? traced(urlOfName(text)) : joined(ROUTE_NAME_MARK, name, ROUTE_NAME_MARK);
}

export function valueOfCall({ callee, args, keywords }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  return REVERSES.test(name) && isDjango(callee)
    ? reversed(tracer, args[0] ?? memberOf(keywords, 'viewname'))
    : undefined;
}

function request(file: FrameworkFile, place: CodePlace, method: Given, url: Given): void {
  file.request(place, { method, url });
  for (const node of [URLCONF, ANY_REQUEST]) file.consume(node, place);
}

function isClient(file: FrameworkFile, { receiver }: Call): boolean {
  if (!isTestCode(file)) return false;
  const origin = originName(file, receiver);
  // A test case's `self.client`, and the fixtures of pytest-django, have no declaration to go by.
  const { kind } = file.settle(receiver);
  const isInherited = receiver.kind === 'member' && receiver.holder.kind === 'this' && kind !== 'call';
  const isUndeclared = isInherited || (origin === '' && /^(member|parameter|unknown)$/.test(kind));
  return CLIENT.test(origin) || (isUndeclared && /(^|_)client$/.test(lastNameOf(receiver)));
}

export const isClientCall = (file: FrameworkFile, call: Call): boolean =>
  (VERBS.includes(call.name) || call.name === 'generic') && isClient(file, call);

function readClientCall(file: FrameworkFile, call: Call): void {
  if (call.name === 'generic') request(file, call, call.argument('method', 0), call.argument('path', 1));
  else request(file, call, call.name, call.argument('path', 0));
}

function readLink(file: FrameworkFile, call: Call): void {
  file.consume(URLCONF, call);
  const name = call.name === 'resolve' ? undefined : file.text(call.args[0]);
  if (name) file.request(call, { url: urlOfName(name), isLink: true });
}

/** A view that is called without a request to its route may run any of its handlers. */
function readDirectUse(file: FrameworkFile, call: Call, type: Traced): void {
  const isInPatterns = !file.isTest && file.symbols.some(({ name }) => name === 'urlpatterns');
  if (type.kind === 'symbol' && !isInPatterns) useWhole(file, call, type);
}

/** A mixin may call a helper that only the class which it is mixed into has. */
function readUnresolved(file: FrameworkFile, call: Call): void {
  if (call.receiver.kind !== 'this' || call.name.startsWith('assert') || call.target.kind === 'symbol') return;
  const isUrl = (text: string): boolean => text.startsWith('/') || text.startsWith(ROUTE_NAME_MARK);
  const urls = [...call.args, ...file.entries(call.value.keywords).map(([, value]) => value)].filter((value) =>
    file.texts(value).some(isUrl),
  );
  if (VERBS.includes(call.name)) request(file, call, call.name, urls[0] ?? call.args[0] ?? HOLE);
  else if (call.target.kind !== 'foreign') for (const url of urls) request(file, call, undefined, url);
}

export function readRequests(file: FrameworkFile): void {
  for (const call of file.calls) {
    const { name } = call;
    if (isTestCode(file)) readUnresolved(file, call);
    if (isClientCall(file, call)) readClientCall(file, call);
    else if (name === 'assertRedirects') {
      const isFetched = !/^false$/i.test(file.text(call.argument('fetch_redirect_response')) ?? '');
      if (isFetched) request(file, call, 'GET', call.argument('expected_url', 1));
    } else if (REVERSES.test(name) || name === 'redirect' || name === 'resolve') {
      if (isDjango(call.target)) readLink(file, call);
    } else if (name === 'as_view') readDirectUse(file, call, file.settle(call.receiver));
    else if (name.endsWith('Feed') || (file.isTest && /(View|ViewSet)$/.test(name)))
      readDirectUse(file, call, call.target);
  }
  // A browser may go anywhere from the page that it opens.
  const isLive = isTestCode(file) && /\blive_server/.test(file.workspace.read(file.path) ?? '');
  if (isLive) request(file, TOP, undefined, HOLE);
}
