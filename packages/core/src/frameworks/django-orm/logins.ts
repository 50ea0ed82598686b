// What Django's authentication reads and writes for those who call it.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { lastNameOf, originName } from '../django/values.js';
import { SESSION, userModel } from './contrib.js';
import { say } from './reading.js';

const AUTH_CALL = /^a?(login|force_login|logout|authenticate|update_session_auth_hash)$/;

const isDjangos = (file: FrameworkFile, { target, receiver }: Call): boolean =>
  /^(django\.(contrib\.auth|test)|rest_framework\.test)\b/.test(
    originName(file, target.kind === 'foreign' ? target : receiver),
  ) ||
  (file.isTest && target.kind !== 'symbol' && /client$/.test(lastNameOf(receiver)));

export function readLogins(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (!AUTH_CALL.test(call.name) || !isDjangos(file, call)) continue;
    const user = { on: { model: userModel(file) }, via: [] };
    if (call.name.endsWith('authenticate')) say(file, call, user, { access: 'read', reads: ['username', 'password'] });
    else say(file, call, { on: { model: SESSION }, via: [] }, { access: 'write' });
    if (call.name.endsWith('login')) say(file, call, user, { access: 'write', writes: ['last_login'], isNarrow: true });
  }
}
