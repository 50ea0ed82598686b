// Whether the object that a method is called on is an HTTP client.

import { filesAbove } from '../../languages/python/resolve.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { ABSENT, type Traced, type TracedCall, type TracedParameter, UNTRACED } from '../../model/traced.js';

export interface Client {
  /** The call that made it, where that is known. */
  made?: TracedCall;
}

const MODULES = /^(requests|httpx|aiohttp|(fastapi|starlette)\.testclient|(flask|werkzeug)\.test(ing)?)\b/;
const MAKES_CLIENT = /^(\w*Client|\w*Session|session|test_client|api|requests|httpx)$/;
/** More than any fixture takes. */
const OTHER_FIXTURES: Traced[] = Array.from({ length: 16 }, () => UNTRACED);

/** What pytest gives for a parameter: the result of the fixture of that name. */
function fixtureValue(file: FrameworkFile, { name }: TracedParameter): Traced {
  const homes = [file.path, ...filesAbove(file.workspace, file.path, 'conftest.py')];
  const callee = homes.map((path) => file.exported(path, name)).find(({ kind }) => kind === 'symbol');
  return callee ? { kind: 'call', id: `fixture ${name}`, callee, args: OTHER_FIXTURES, keywords: ABSENT } : UNTRACED;
}

function clientIn(file: FrameworkFile, value: Traced): Client | undefined {
  const made = value.kind === 'call' ? value : undefined;
  if (made?.callee.kind === 'member' && made.callee.name === 'test_client') return { made };
  const origin = file.origin(value);
  if (!origin) return undefined;
  const names = [origin.module, ...origin.steps.map(({ name }) => name)];
  return MODULES.test(names.join('.')) && MAKES_CLIENT.test(names.at(-1) ?? '') ? { made } : undefined;
}

export function clientOf(file: FrameworkFile, receiver: Traced, isTestCode: boolean): Client | undefined {
  const given = isTestCode && receiver.kind === 'parameter' ? file.options(fixtureValue(file, receiver)) : [];
  return [...given, ...file.options(receiver)].map((value) => clientIn(file, value)).find(Boolean);
}

export function isNamedAsClient(receiver: Traced): boolean {
  const name = 'name' in receiver ? receiver.name : 'symbol' in receiver ? receiver.symbol : '';
  return /client/i.test(name);
}
