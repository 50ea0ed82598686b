// Providers and their tokens. Nest took the notation from Angular, so this reads both.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { type Given, memberOf, type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { classesIn, flatItems, useMembers } from './values.js';

/** A token is a string, or else a constant or a class of the project. */
function tokenName(file: FrameworkFile, token: Traced): string | undefined {
  const declared = token.kind === 'member' ? token.typed : token;
  return file.text(token) ?? (declared.kind === 'symbol' ? symbolKey(declared) : undefined);
}

export function injectToken(file: FrameworkFile, place: CodePlace, token: Traced | undefined): void {
  const name = token && tokenName(file, token);
  if (name) file.consume({ kind: 'token', name }, place);
}

/** The classes of which a provider gives an object. */
export function providedClasses(file: FrameworkFile, provider: Traced): SymbolRef[] {
  const made = file
    .options(memberOf(provider, 'useFactory'))
    .map((callee): Traced => {
      const args = flatItems(file, memberOf(provider, 'inject')).concat(flatItems(file, memberOf(provider, 'deps')));
      return { kind: 'call', id: '', callee, args, keywords: { kind: 'absent' } };
    })
    .filter((call) => call.kind === 'call' && /^(function|symbol)$/.test(call.callee.kind));
  const given = ['useClass', 'useExisting', 'useValue'].flatMap((key) => file.options(memberOf(provider, key)));
  // `forwardRef(() => Store)` only puts off the mention.
  const direct = given.map((value) =>
    value.kind === 'call' && value.args[0]?.kind === 'function' ? value.args[0].returns : value,
  );
  return [...direct, ...made].flatMap((value) => classesIn(file, value));
}

/** A class that stands in for another need not extend it, and then nothing else ties their members together. */
function standIn(file: FrameworkFile, token: SymbolRef, type: SymbolRef): void {
  const isHeir = file.ancestors(type).some((base) => base.kind === 'symbol' && symbolKey(base) === symbolKey(token));
  if (isHeir || symbolKey(type) === symbolKey(token)) return;
  const members = file.members(type);
  for (const [name, { path, symbol }] of file.members(token)) {
    const used = members.get(name);
    if (used) file.use({ path, from: symbol, line: 0 }, used, { isCall: true, isPossible: true });
  }
}

function readProvider(file: FrameworkFile, place: CodePlace, provider: Traced, token: Traced): void {
  const types = providedClasses(file, provider);
  const name = tokenName(file, token);
  if (name === undefined) {
    // It is a library that asks for this token, and which members it calls cannot be seen.
    for (const type of types) useMembers(file, place, type);
    return;
  }
  const named = ['useFactory', 'useValue'].flatMap((key) =>
    file.entries(provider).flatMap(([written, value]) => (written === key && value.kind === 'symbol' ? [value] : [])),
  );
  for (const code of [...types, ...named]) {
    if (symbolKey(code) === name) continue;
    file.provide({ kind: 'token', name }, place, code);
    // The container makes it as it starts, whether or not anything asks for it.
    file.use(place, code);
  }
  if (token.kind === 'symbol') for (const type of types) standIn(file, token, type);
}

/** Each `{ provide: token, … }` of a list. */
export const providersIn = (file: FrameworkFile, list: Given): { provider: Traced; token: Traced }[] =>
  flatItems(file, list).flatMap((provider) =>
    file.entries(provider).flatMap(([key, token]) => (key === 'provide' ? [{ provider, token }] : [])),
  );

/** What a test provides stands in for the product's own only within that test. */
export function readProviders(file: FrameworkFile, place: CodePlace, providers: ReturnType<typeof providersIn>): void {
  for (const { provider, token } of file.isTest ? [] : providers) readProvider(file, place, provider, token);
}
