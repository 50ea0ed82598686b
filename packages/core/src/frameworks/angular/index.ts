// Angular: its container, its templates and its HTTP client.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import { memberOf, type Traced, type TracedCall, type Tracer } from '../../model/traced.js';
import { injectToken, providersIn, readProviders } from '../containers/providers.js';
import { foreignName, runWithHolder, useMembers } from '../containers/values.js';
import type { Framework } from '../framework.js';
import { readTemplate } from './templates.js';

const ANGULAR = /^@angular\//;
const VERB = /^(get|post|put|patch|delete|head|options|request)$/;
/** The methods of the interfaces through which Angular, its router and its forms call a class. */
const CALLED =
  /^(ng[A-Z]\w+|can(Activate(Child)?|Deactivate|Match|Load)|resolve|intercept|preload|writeValue|registerOn\w+|setDisabledState|validate)$/;
/** The interfaces that have those methods. */
const INTERFACES =
  /(^|\.)(On(Init|Changes|Destroy)|Do(Check|Bootstrap)|After(Content|View)\w+|Can[A-Z]\w+|Resolve|HttpInterceptor|PreloadingStrategy|ControlValueAccessor|(Async)?Validator|PipeTransform|MatFormFieldControl)$/;
/** Stores that a service extends. They hold its state and call none of its methods. */
const STORES = /^(@codewithdan\/observable-store|@rx-angular\/state)$/;
const LIFECYCLE = /^ng[A-Z]\w+$/;

function readRequest(file: FrameworkFile, call: Call): void {
  const origin = file.origin(call.receiver);
  if (!origin?.module.startsWith('@angular/common') || origin.steps.at(-1)?.name !== 'HttpClient') return;
  const [first, second] = call.args;
  if (call.name !== 'request') file.request(call, { method: call.name, url: first });
  else {
    const made = file.settle(first);
    const [method, url] = second || made.kind !== 'call' ? [first, second] : made.args;
    file.request(call, { method, url: url ?? first });
  }
}

function readClass(file: FrameworkFile, decorator: Call, name: string): void {
  const type = { path: file.path, symbol: decorator.from };
  const place = { from: decorator.from, line: decorator.line };
  for (const key of ['providers', 'viewProviders'])
    readProviders(file, place, providersIn(file, memberOf(decorator.args[0], key)));
  useMembers(file, place, type, LIFECYCLE);
  // A template that is not read, such as a test's, may have the pipe too.
  if (name === 'Pipe')
    for (const [member, used] of file.members(type))
      if (member === 'transform' && used.path === file.path) file.runsWithClass(used.symbol);
  // A method that merely has such a name is the project's own to call, so this is no more than possible.
  for (const [member, used] of file.members(type))
    if (CALLED.test(member) && !LIFECYCLE.test(member)) file.use(place, used, { isCall: true, isPossible: true });
  if ((name !== 'Component' && name !== 'Directive') || readTemplate(file, decorator)) file.explain(decorator);
}

function readDecorator(file: FrameworkFile, decorator: Call): void {
  const name = foreignName(decorator.target, ANGULAR) ?? '';
  if (/^(Component|Directive|Pipe|Injectable|Service|NgModule)$/.test(name)) readClass(file, decorator, name);
  else if (/^(Input|Host(Listener|Binding)|(View|Content)Child(ren)?)$/.test(name)) runWithHolder(file, decorator);
  else if (name) file.explain(decorator);
  if (name === 'Inject') injectToken(file, decorator, decorator.args[0]);
}

/** The providers that are given to an application, and those of a router's routes. */
function readConfig(file: FrameworkFile, call: Call, config: Traced, depth = 0): void {
  for (const one of depth > 8 ? [] : file.items(config)) {
    readProviders(file, call, providersIn(file, memberOf(one, 'providers')));
    const children = file.settle(memberOf(one, 'children'));
    if (children.kind === 'list') readConfig(file, call, children, depth + 1);
  }
}

const isObservable = (file: FrameworkFile, { target, receiver }: Call): boolean =>
  target.kind !== 'symbol' &&
  ((receiver.kind === 'call' && receiver.callee.kind === 'member' && receiver.callee.name === 'pipe') ||
    file.imports.some(({ specifier }) => ANGULAR.test(specifier)));

function read(file: FrameworkFile): void {
  for (const decorator of file.decorators) readDecorator(file, decorator);
  for (const call of file.calls) {
    const { name } = call;
    if (VERB.test(name)) readRequest(file, call);
    // An observable calls back for whoever subscribes, also where its type is not written.
    else if ((name === 'subscribe' || name === 'pipe') && isObservable(file, call)) file.explain(call);
    else if (name === 'inject' && foreignName(call.target, ANGULAR)) injectToken(file, call, call.args[0]);
    else if (/^(bootstrapApplication|provideRouter|forRoot|forChild)$/.test(name) && foreignName(call.target, ANGULAR))
      for (const config of call.args) readConfig(file, call, config);
  }
}

function valueOfCall({ callee, args }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  if (name !== 'inject' || !foreignName(callee, ANGULAR)) return undefined;
  const token = tracer.settle(args[0]);
  return token.kind === 'symbol' ? { ...token, kind: 'instance' } : token.kind === 'foreign' ? token : undefined;
}

/** Angular runs what its functions are given, a route's component or a signal's formula, for the code that gives it. */
function isInert({ kind, module, name }: Receiver): boolean {
  if (STORES.test(module)) return true;
  if (!ANGULAR.test(module) || /^@angular\/(elements|upgrade|ssr|fire)/.test(module)) return false;
  return kind === 'argument' || (kind === 'base' && INTERFACES.test(name));
}

export const angular: Framework = {
  name: 'Angular',
  reads:
    'Templates, with their members, pipes and components; providers, tokens and `inject()`; `HttpClient` requests.',
  languages: ['TypeScript'],
  imports: ANGULAR,
  dependencies: ['@angular/core'],
  read,
  valueOfCall,
  isInert,
  hooks: { TypeScript: async () => (await import('./hooks.js')).angularHooks },
};
