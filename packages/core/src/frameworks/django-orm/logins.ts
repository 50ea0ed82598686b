// What Django's authentication reads and writes for those who call it.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { foreignBases, foreignName, lastNameOf, originName, placeOf, symbolIn } from '../django/values.js';
import { SESSION, userModel } from './contrib.js';
import { say } from './reading.js';

/** `login` is often imported as `auth_login`. */
const MAY_BE_AUTH = /(login|logout|authenticate|auth_hash)$/;
const AUTH_CALL = /^a?(login|force_login|logout|authenticate|update_session_auth_hash)$/;

const isDjangos = (file: FrameworkFile, { target, receiver }: Call): boolean =>
  /^(django\.(contrib\.auth|test)|rest_framework\.test)\b/.test(
    originName(file, target.kind === 'foreign' ? target : receiver),
  ) ||
  (file.isTest && target.kind !== 'symbol' && /client$/.test(lastNameOf(receiver)));

/** `action` is the name of one of those functions. */
function sayAuth(file: FrameworkFile, place: CodePlace, action: string): void {
  const user = { on: { model: userModel(file) }, via: [] };
  if (action.endsWith('authenticate')) say(file, place, user, { access: 'read', reads: ['username', 'password'] });
  else say(file, place, { on: { model: SESSION }, via: [] }, { access: 'write' });
  if (action.endsWith('login')) say(file, place, user, { access: 'write', writes: ['last_login'], isNarrow: true });
}

/** The calls that each of Django's own classes makes. */
const STOCK_CLASSES: [RegExp, string[]][] = [
  [/^django\.contrib\.auth\.(views\.LoginView|middleware\.\w*RemoteUserMiddleware)$/, ['authenticate', 'login']],
  [/^django\.contrib\.auth\.views\.(Logout|PasswordChange)View$/, ['logout']],
];

function sayStock(file: FrameworkFile, place: CodePlace, dotted: string): void {
  for (const action of STOCK_CLASSES.find(([names]) => names.test(dotted))?.[1] ?? []) sayAuth(file, place, action);
  if (/^django\.contrib\.auth\.views\.Password(Change|ResetConfirm)View$/.test(dotted))
    say(file, place, { on: { model: userModel(file) }, via: [] }, { access: 'write', writes: ['password'] });
}

export function readLogins(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (call.name === 'as_view') sayStock(file, call, foreignName(file.settle(call.receiver)));
    if (!MAY_BE_AUTH.test(call.name)) continue;
    const name = call.target.kind === 'foreign' ? lastNameOf(call.target) : call.name;
    if (AUTH_CALL.test(name) && isDjangos(file, call)) sayAuth(file, call, name);
  }
  for (const symbol of file.symbols.filter(({ kind }) => kind === 'class'))
    for (const base of foreignBases(file, symbolIn(file, symbol.name))) sayStock(file, placeOf(symbol), base);
}
