// Resources with `@Path`, and the client that starts at `target(…)`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, joined, type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import {
  type Annotation,
  attribute,
  explainIn,
  foreignName,
  inherited,
  isForeign,
  lineOf,
  type OwnType,
  placeOf,
  resultsOf,
  typeOf,
  typesIn,
} from '../spring/annotations.js';

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const PATH = /^Path$/;
const PASSIVE = /^(Produces|Consumes|(Path|Query|Header|Form|Cookie|Matrix|Bean)Param|DefaultValue|Context)$/;

const applicationOf = (file: FrameworkFile): string => `jax-rs in ${file.packageFolder()}`;

const pathOf = (file: FrameworkFile, annotation: Annotation | undefined): Traced | undefined =>
  annotation && attribute(file, annotation.call, 'value')[0];

/** Overloads are one symbol, so each verb goes with the `@Path` of its own declaration, which the lines tell. */
function pathsOfVerb(file: FrameworkFile, verb: Annotation, all: readonly Annotation[], member: string): Annotation[] {
  const paths = all.filter(({ name }) => name === 'Path');
  const lineAt = ({ call }: Annotation): number =>
    file.decorators.find((one) => one.from === member && one.value.id === call.id)?.line ?? 0;
  const verbs = all.filter(({ name }) => VERB.test(name));
  if (verbs.length === 1 || lineAt(verb) === 0) return paths;
  const distance = (one: Annotation, other: Annotation): number => Math.abs(lineAt(one) - lineAt(other));
  return paths.filter((path) => verbs.every((other) => distance(path, verb) <= distance(path, other)));
}

/**
 * `above` has the resources whose locators lead to the class. A class without `@Path` serves
 * nothing by itself, so a sub-resource is read from the file of its root. False if a locator's result is not known.
 */
function readMethods(file: FrameworkFile, root: OwnType, type: SymbolRef, above: readonly string[]): boolean {
  const router = symbolKey(type);
  if (above.includes(router)) return true;
  const line = lineOf(file, type);
  let isRead = true;
  for (const [name, handler] of file.members(type)) {
    const all = inherited(file, line, /^([A-Z]+|Path)$/, name);
    const verbs = all.filter((one) => VERB.test(one.name));
    const place = placeOf(file, handler, root);
    for (const verb of verbs) {
      const paths = pathsOfVerb(file, verb, all, handler.symbol);
      for (const path of paths.length > 0 ? paths : [undefined])
        file.route(place, { router, method: verb.name, path: pathOf(file, path), handler });
    }
    const locator = verbs.length === 0 ? all.find((one) => one.name === 'Path') : undefined;
    for (const child of locator ? resultsOf(file, handler).map(typeOf) : []) {
      if (!child || !readMethods(file, root, child, [...above, router])) isRead = false;
      if (!child) continue;
      file.mount(place, router, symbolKey(child), { prefix: pathOf(file, locator) });
      file.middleware(place, symbolKey(child), [handler]);
    }
  }
  return isRead;
}

function readResource(file: FrameworkFile, type: OwnType): void {
  const [path] = inherited(file, lineOf(file, type), PATH);
  if (!path) return;
  file.router(applicationOf(file), { isApp: true });
  file.mount(type, applicationOf(file), symbolKey(type), { prefix: pathOf(file, path) });
  if (readMethods(file, type, type, [])) explainIn(file, type, PATH);
}

/** The URL of `target(base).path(a).path(b)`. */
function urlOf(file: FrameworkFile, written: Traced): Traced {
  const value = file.settle(written);
  if (value.kind !== 'call') return joined(HOLE);
  const { callee, args } = value;
  const name = foreignName(callee);
  if (name === 'target') return joined(args[0] ?? '/');
  if (callee.kind !== 'member') return joined(HOLE);
  return name === 'path' ? joined(urlOf(file, callee.holder), '/', args[0]) : urlOf(file, callee.holder);
}

function readRequest(file: FrameworkFile, call: Call): void {
  const isBuiltOn = (value: Traced): boolean =>
    value.kind === 'call' &&
    (value.id === call.value.id || (value.callee.kind === 'member' && isBuiltOn(value.callee.holder)));
  const sent = file.calls.find(
    (other) => other.from === call.from && VERB.test(other.name.toUpperCase()) && isBuiltOn(other.receiver),
  );
  file.request(call, { method: sent?.name, url: urlOf(file, call.receiver) });
}

function read(file: FrameworkFile): void {
  for (const call of file.decorators) {
    if (isForeign(call, /^ApplicationPath$/))
      file.router(applicationOf(file), { prefix: attribute(file, call.value, 'value')[0], isApp: true });
  }
  for (const type of typesIn(file, 'class')) readResource(file, type);
  const hasClient = file.imports.some(({ specifier }) => /\.ws\.rs\.|jersey|dropwizard/.test(specifier));
  for (const call of file.calls) {
    if (!isForeign(call, /^request$/) || call.receiver.kind === 'absent') continue;
    const isTarget = file.origin(call.receiver)?.steps.some(({ name }) => /^(target|WebTarget)$/.test(name));
    if (isTarget || (hasClient && call.receiver.kind === 'call')) readRequest(file, call);
  }
}

export const jaxRs: Framework = {
  name: 'JAX-RS',
  reads: 'Resources and sub-resources below `@ApplicationPath`, and requests made through `target(…)`.',
  languages: ['Java', 'Kotlin'],
  read,
  isInert: ({ kind, module, name }) =>
    kind === 'decorator' && /^global$|\.ws\.rs\b/.test(module) && PASSIVE.test(lastWord(name)),
};
