// Controllers whose routes are set by attributes. One that is routed by convention is left as an opening.

import { projectsOf } from '../../languages/csharp/projects.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { OVERLOAD_KEY } from '../../model/sites.js';
import { anyOf, type SymbolRef, type TracedCall } from '../../model/traced.js';
import { lastWord } from '../../support/names.js';
import {
  classesIn,
  clrClassesOf,
  foreignName,
  hasForeignBase,
  keywordOf,
  lineOf,
  type OwnType,
  publicMembersIn,
} from '../dotnet-code/types.js';
import { type Routing, routingOf } from './attributes.js';
import { plainTemplate } from './templates.js';

const FILTER_METHOD = /^On(Action|Result)Execut(ing|ed|ionAsync)$/;

const named = (attributes: readonly TracedCall[], name: string): TracedCall | undefined =>
  attributes.find(({ callee }) => foreignName(callee) === name);

/** Each list has the attributes of one declaration. The nearest that has any routes says it all. */
function nearestRoutings(file: FrameworkFile, lists: readonly TracedCall[][]): Routing[] {
  const all = lists.map((attributes) => attributes.flatMap((attribute) => routingOf(file, attribute) ?? []));
  return all.find(({ length }) => length > 0) ?? [];
}

interface Action {
  handler: SymbolRef;
  attributes: TracedCall[];
  routings: Routing[];
}

/** One for each overload that is an action. `declarations` are a method and those of its name in the class's bases. */
function actionsOf(file: FrameworkFile, declarations: readonly SymbolRef[]): Action[] {
  const lists = declarations.map(file.decoratorsOf);
  const overloadOf = (attribute: TracedCall): string | undefined => file.text(keywordOf(attribute, OVERLOAD_KEY));
  return [...new Set(lists.flat().map(overloadOf))].flatMap((overload) => {
    const own = lists.map((attributes) => attributes.filter((attribute) => overloadOf(attribute) === overload));
    // A declaration whose attributes all stand on another overload is not this one.
    const handler = declarations.find((_, at) => own[at]?.length || !lists[at]?.length);
    const attributes = own.flat();
    return handler && !named(attributes, 'NonAction')
      ? { handler, attributes, routings: nearestRoutings(file, own) }
      : [];
  });
}

/** An attribute without a template lends its method to each `[Route]`, or else serves the controller's own path. */
function endpointsOf(routings: readonly Routing[]): Routing[] {
  const lent = routings.flatMap(({ methods, templates }) => (templates.length === 0 ? methods : []));
  const placed = routings.filter(({ templates }) => templates.length > 0);
  const isLent = placed.some(({ methods }) => methods.length === 0);
  return [
    ...placed.map(({ methods, templates }) => ({ methods: methods.length > 0 ? methods : lent, templates })),
    ...(lent.length > 0 && !isLent ? [{ methods: lent, templates: [] }] : []),
  ];
}

function pathsOf(prefixes: readonly string[], templates: readonly string[]): string[] {
  if (templates.length === 0) return [...prefixes];
  return templates.flatMap((template) =>
    /^~?\//.test(template) || prefixes.length === 0
      ? template
      : prefixes.map((prefix) => (template ? `${prefix}/${template}` : prefix)),
  );
}

/** Gives the names of the methods that have routes. */
function readActions(
  file: FrameworkFile,
  type: OwnType,
  line: readonly SymbolRef[],
  attributes: TracedCall[],
): Set<string> {
  const router = `asp.net controllers in ${projectsOf(file.workspace, file.path)[0]?.folder ?? ''}`;
  const prefixes = nearestRoutings(file, line.map(file.decoratorsOf)).flatMap(({ templates }) => templates);
  const members = line.map((one) => file.members(one));
  const middleware = [...(members[0] ?? [])].flatMap(([name, member]) => (FILTER_METHOD.test(name) ? member : []));
  const routed = new Set<string>();
  for (const name of members[0]?.keys() ?? []) {
    for (const action of actionsOf(
      file,
      members.flatMap((own) => own.get(name) ?? []),
    )) {
      const { handler } = action;
      const tokens: Record<string, string | undefined> = {
        controller: lastWord(type.symbol).replace(/Controller$/, ''),
        action: file.text(named(action.attributes, 'ActionName')?.args[0]) ?? name.replace(/Async$/, ''),
        area: file.text(named(attributes, 'Area')?.args[0]),
      };
      const filled = (path: string): string =>
        plainTemplate(path.replace(/^~/, '')).replace(
          /\[(\w+)\]/g,
          (token, key: string) => tokens[key.toLowerCase()]?.toLowerCase() ?? token,
        );
      const symbol = handler.path === file.path ? file.symbols.find((one) => one.name === handler.symbol) : undefined;
      const place = symbol ? { from: symbol.name, line: symbol.startLine } : type;
      for (const { methods, templates } of endpointsOf(action.routings)) {
        const paths = pathsOf(prefixes, templates).map(filled);
        if (paths.length === 0) continue;
        file.route(place, { router, method: methods, path: anyOf(...paths), handler, middleware });
        routed.add(name);
      }
    }
  }
  if (routed.size > 0) file.router(router, { isApp: true, ignoresCase: true });
  return routed;
}

/** A public method without a route of its own may still be an action, by a convention that is not read. */
function explainMembers(file: FrameworkFile, type: OwnType, isRouted: (name: string) => boolean): void {
  const members = file.symbols.filter(({ parent, kind }) => parent === type.symbol && kind !== 'class');
  const mayBeAction = ({ name }: { name: string }): boolean =>
    publicMembersIn(file)[name] === 'method' &&
    !FILTER_METHOD.test(lastWord(name)) &&
    !isRouted(lastWord(name)) &&
    !named(file.decoratorsOf({ path: file.path, symbol: name }), 'NonAction');
  const left = members.filter(mayBeAction);
  for (const { name } of left.length > 0 ? members.filter((one) => !left.includes(one)) : [{ name: type.symbol }])
    file.explainSymbol(name);
}

export function readControllers(file: FrameworkFile): void {
  for (const type of classesIn(file)) {
    const line = lineOf(file, type);
    const isDerived = hasForeignBase(file, type, /^(Api|OData)?Controller(Base)?$/);
    const attributes = line.flatMap((one) => file.decoratorsOf(one));
    const isMarked = named(attributes, 'ApiController') ?? named(attributes, 'Controller');
    if (!(isDerived || isMarked || type.symbol.endsWith('Controller')) || named(attributes, 'NonController')) continue;
    const own = clrClassesOf(file.workspace, file.path).find(({ name }) => lastWord(name) === type.symbol);
    if (own?.isAbstract) {
      const hasRoute = (name: string): boolean =>
        nearestRoutings(file, [file.decoratorsOf({ path: file.path, symbol: `${type.symbol}.${name}` })]).length > 0;
      // Its routes are said by the classes that extend it.
      explainMembers(file, type, hasRoute);
      continue;
    }
    const routed = readActions(file, type, line, attributes);
    if (routed.size > 0) explainMembers(file, type, (name) => routed.has(name));
  }
}
