// Passport's strategies, which a guard asks for by name.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, HOLE } from '../../model/traced.js';
import { foreignName } from '../containers/values.js';

const PASSPORT = /^(@nestjs\/)?passport$/;

function readStrategy(file: FrameworkFile, call: Call): void {
  const [base, name] = call.args;
  // Without a name of its own it has the one that its package gave it, which is mostly in the package's name.
  const usual = /passport-(jwt|local)$/.exec(file.origin(base)?.module ?? '')?.[1] ?? HOLE;
  const type = { path: file.path, symbol: call.from };
  const validate = file.members(type).get('validate');
  if (!validate) return;
  file.provide({ kind: 'strategy', name: firstGiven(name, usual) }, call, validate);
  file.explainSymbol(call.from);
}

export function readPassport(file: FrameworkFile, call: Call): void {
  if (!/^(PassportStrategy|AuthGuard|authenticate)$/.test(call.name) || !foreignName(call.target, PASSPORT)) return;
  if (call.name === 'PassportStrategy') readStrategy(file, call);
  else file.consume({ kind: 'strategy', name: firstGiven(call.args[0], HOLE) }, call);
}
