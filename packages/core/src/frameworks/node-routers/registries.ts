// Routers that plug-ins put into a registry under a key, and that are mounted in a loop over that key:
//   plugins.add({ type: Hook.Api, value: router });
//   for (const plugin of plugins.of(Hook.Api)) app.use('/api', plugin.value);

import type { FrameworkFile } from '../../model/framework-file.js';
import { ABSENT, type Traced } from '../../model/traced.js';
import { listBehind } from './arguments.js';
import { type Dialect, routerOf } from './routers.js';

const REGISTERS = /^(add|register)\w*$/;
const HOLDS_KEY = /^(type|kind|hook)$/;

function registryNamed(key: Traced | undefined): string | undefined {
  if (key?.kind === 'text') return `registry ${key.value}`;
  const isConstant = key?.kind === 'member' && key.holder.kind === 'symbol';
  return isConstant ? `registry ${JSON.stringify(key.holder)} ${key.name}` : undefined;
}

/** The registry that a loop takes this value from, as a name for all the routers in it. */
export function registryOf(file: FrameworkFile, value: Traced): string | undefined {
  if (value.kind === 'member') return registryOf(file, value.holder);
  if (value.kind === 'call') return registryOf(file, value.callee);
  const list = listBehind(file, value);
  const [source] =
    list?.kind === 'member'
      ? file.resultsOf({ kind: 'call', id: '', callee: list, args: [], keywords: ABSENT })
      : [list];
  return source?.kind === 'call' && source.args.length === 1 ? registryNamed(source.args[0]) : undefined;
}

const valuesIn = (value: Traced): Traced[] =>
  value.kind === 'object' ? value.entries.flatMap(([key, part]) => (key === '...' ? [] : valuesIn(part))) : [value];

export function readRegistrations(file: FrameworkFile, dialect: Dialect): void {
  for (const call of file.isTest ? [] : file.calls) {
    const [given] = REGISTERS.test(call.name) && call.target.kind === 'symbol' ? call.args : [];
    for (const entry of given?.kind === 'list' ? given.parts : given ? [given] : []) {
      const key = entry.kind === 'object' ? entry.entries.find(([name]) => HOLDS_KEY.test(name)) : undefined;
      const registry = registryNamed(key?.[1]);
      if (!registry) continue;
      for (const value of valuesIn(entry)) {
        const router = routerOf(file, dialect, value);
        if (router && !router.isGuess) file.mount(call, registry, router.value);
      }
    }
  }
}
