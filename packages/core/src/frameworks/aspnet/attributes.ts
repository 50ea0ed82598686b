// What an attribute says of a route. The project's own attributes are followed through their constructors.

import { semantics } from '../../languages/csharp/semantics.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { constructorOf } from '../../model/semantics.js';
import { ABSENT, firstGiven, memberOf, type SymbolRef, type Traced, type TracedCall } from '../../model/traced.js';
import { foreignName, keywordOf } from '../dotnet-code/types.js';

export interface Routing {
  /** Empty for any. */
  methods: string[];
  /** Empty if it has none of its own. */
  templates: string[];
}

const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;

function ofFramework(file: FrameworkFile, name: string, call: TracedCall): Routing | undefined {
  const [, verb] = VERB.exec(name) ?? [];
  if (name === 'AcceptVerbs')
    return { methods: call.args.flatMap((one) => file.texts(one)), templates: file.texts(keywordOf(call, 'Route')) };
  if (!verb && name !== 'Route') return undefined;
  return { methods: verb ? [verb] : [], templates: file.texts(firstGiven(call.args[0], keywordOf(call, 'template'))) };
}

/** The call of its base's constructor that making an object of this class leads to. */
function baseCall(file: FrameworkFile, { path, symbol }: SymbolRef, call: TracedCall): TracedCall {
  const results = file.resultsOf({
    ...call,
    callee: { kind: 'symbol', path, symbol: constructorOf(semantics, symbol) },
  });
  const chained = results.filter((result): result is TracedCall => result.kind === 'call' && / base~/.test(result.id));
  const fitting = chained.find(({ args }) => args.length === call.args.length) ?? chained[0];
  return fitting ?? { ...call, args: [], keywords: ABSENT };
}

/** An attribute may extend one of the framework's, or implement the interfaces that those do. */
export function routingOf(file: FrameworkFile, attribute: TracedCall): Routing | undefined {
  let call = attribute;
  const { callee } = attribute;
  const line: Traced[] = callee.kind === 'symbol' ? [callee, ...file.ancestors(callee)] : [callee];
  const own: Partial<Routing> = {};
  const provided = (type: Traced & SymbolRef, provider: string, property: string): string[] | undefined => {
    if (!line.some((base) => foreignName(base) === provider)) return undefined;
    const isDeclared = file.members(type, { withFields: true }).get(property)?.symbol === `${type.symbol}.${property}`;
    return isDeclared
      ? file.items(memberOf({ ...call, callee: type }, property)).flatMap((one) => file.texts(one))
      : undefined;
  };
  for (const type of line) {
    if (type.kind === 'symbol') {
      own.templates ??= provided(type, 'IRouteTemplateProvider', 'Template');
      own.methods ??= provided(type, 'IActionHttpMethodProvider', 'HttpMethods');
      call = baseCall(file, type, call);
    }
    const routing = ofFramework(file, foreignName(type), call);
    if (routing) return routing;
  }
  return own.templates || own.methods ? { methods: own.methods ?? [], templates: own.templates ?? [] } : undefined;
}
