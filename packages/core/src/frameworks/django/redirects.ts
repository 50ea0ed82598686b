// Where a response may send its client. `analysis/reach/redirects.ts` takes the tests that follow it there.

import { STANDARD_LIBRARY } from '../../languages/python/standard-library.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { type Given, HOLE, memberOf, type Traced, UNTRACED } from '../../model/traced.js';
import { ROUTE_NAME_MARK } from '../../model/wiring.js';
import { Redirect } from '../roles.js';
import { isClientCall, isTestCode, urlOfName } from './requests.js';
import { lastNameOf, type OwnSymbol, placeOf, symbolIn } from './values.js';

const REDIRECTS = /^(redirect|\w*Response\w*Redirect|\w*RedirectResponse)$/;
const OWN_PATH = /^(path|path_info|get_full_path)$/;
/** Packages have such settings for their decorators and middleware. Django's own two serve only its views. */
const GATE_SETTING = /^(?!LOG(IN|OUT)_REDIRECT_URL$)\w*(LOGIN|REDIRECT)_URL$/;
const DEFAULT_LOGIN_URL = '/accounts/login/';

/** The place is copied, since a statement at a call itself would explain all that the call is given. */
const mark = (file: FrameworkFile, { from, line }: CodePlace, name: Given): void =>
  file.provide({ kind: Redirect.kind, name }, { from, line }, UNTRACED);

/** Only one that is written out, where `argument` takes `**options` to hold any. */
const keywordOf = (file: FrameworkFile, call: Call, name: string): Traced | undefined =>
  file.entries(call.value.keywords).find(([key]) => key === name)?.[1];

const startsOf = (file: FrameworkFile, url: Given): Traced[] =>
  file.options(url).flatMap((value) => (value.kind === 'join' ? startsOf(file, value.parts[0]) : [value]));

function isOwnPath(value: Traced): boolean {
  const member = value.kind === 'call' ? value.callee : value;
  return member.kind === 'member' && OWN_PATH.test(member.name) && lastNameOf(member.holder) === 'request';
}

/** Whether all that it may be is a path from the root, or a route's name. */
function linkTo(file: FrameworkFile, { from, line }: CodePlace, target: Given): boolean {
  const urls = file.texts(target).map((text) => (/^[\w:.-]+$/.test(text) ? urlOfName(text) : text));
  const known = urls.filter((url) => url.startsWith('/') || url.startsWith(ROUTE_NAME_MARK));
  for (const url of known) file.request({ from, line }, { url, isLink: true });
  return known.length > 0 && known.length === urls.length;
}

function redirectTo(file: FrameworkFile, place: CodePlace, target: Given): void {
  const starts = startsOf(file, target);
  if (starts.length > 0 && starts.every(isOwnPath)) return;
  if (starts.length > 0 && starts.every(({ kind }) => kind === 'parameter')) {
    mark(file, place, Redirect.passed);
    mark(file, place, target);
    file.request({ from: place.from, line: place.line }, { url: target, isLink: true });
  } else mark(file, place, linkTo(file, place, target) ? Redirect.linked : HOLE);
}

/** Another package's code that is given the request may answer it. */
function mayRedirectUnseen(file: FrameworkFile, call: Call): boolean {
  if (call.name === 'staff_member_required') return true;
  if (call.name === 'as_view') return !file.symbols.some(({ name }) => name === 'urlpatterns');
  if (!call.args.some((value) => lastNameOf(value) === 'request') || call.target.kind !== 'foreign') return false;
  const [vendor = ''] = call.target.module.split('.');
  const isView = call.target.module.endsWith('.views') || call.target.name.startsWith('views.');
  return isView || !(/^(django|rest_framework|global)$/.test(vendor) || STANDARD_LIBRARY.has(vendor));
}

function readCall(file: FrameworkFile, call: Call): void {
  if (REDIRECTS.test(call.name)) {
    if (call.target.kind === 'symbol' && file.isFunction(call.target)) return;
    redirectTo(file, call, call.argument(call.name === 'redirect' ? 'to' : 'redirect_to', 0));
  } else if (mayRedirectUnseen(file, call)) mark(file, call, HOLE);
  const isGate = /^(user_passes_test|permission_required|redirect_to_login)$/.test(call.name);
  const login = keywordOf(file, call, 'login_url') ?? (isGate ? call.args[1] : undefined);
  if (file.options(login).length > 0) redirectTo(file, call, login);
}

function readSymbol(file: FrameworkFile, symbol: OwnSymbol): void {
  const place = placeOf(symbol);
  const value = symbolIn(file, symbol.name);
  if (symbol.kind === 'class') {
    const login = file.settle(memberOf(value, 'login_url'));
    if (login.kind !== 'member') redirectTo(file, place, login);
  } else if (symbol.name === 'get_login_url' || symbol.name.endsWith('.get_login_url')) mark(file, place, HOLE);
  else if (GATE_SETTING.test(symbol.name)) {
    linkTo(file, place, value);
    mark(file, place, symbol.name === 'LOGIN_URL' ? Redirect.login : Redirect.gate);
  } else if (symbol.name === 'ROOT_URLCONF' && !file.symbols.some(({ name }) => name === 'LOGIN_URL')) {
    linkTo(file, place, DEFAULT_LOGIN_URL);
    mark(file, place, Redirect.gate);
  }
}

function readHeaders(file: FrameworkFile): void {
  const text = file.workspace.read(file.path) ?? '';
  for (const [at, code] of text.includes('Location') ? text.split('\n').entries() : []) {
    const line = at + 1;
    if (!/["']Location["']/.test(code)) continue;
    const around = file.symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
    mark(file, { from: around?.name ?? '', line }, HOLE);
  }
}

export function readRedirects(file: FrameworkFile): void {
  // A helper may pass the keyword on to the client.
  for (const call of isTestCode(file) ? file.calls : []) {
    const follow = isClientCall(file, call) ? call.argument('follow', 2) : keywordOf(file, call, 'follow');
    if (file.texts(follow).some((text) => !/^false$/i.test(text))) mark(file, call, Redirect.followed);
  }
  for (const call of [...file.calls, ...file.decorators]) readCall(file, call);
  for (const symbol of file.symbols) readSymbol(file, symbol);
  if (!file.isTest) readHeaders(file);
}
