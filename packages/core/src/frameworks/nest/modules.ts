// Modules, and the middleware that they and the application put ahead of many routes.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { HOLE, memberOf, type SymbolRef, type Traced } from '../../model/traced.js';
import { providedClasses, providersIn, readProviders } from '../containers/providers.js';
import { classesIn, flatItems, foreignName, useMembers } from '../containers/values.js';
import { applicationsOf, NEST, prefixer } from './application.js';
import { controllerRouter, enhancers } from './controllers.js';

const GLOBAL_TOKEN = /^APP_(GUARD|INTERCEPTOR|PIPE|FILTER)$/;
const CONFIGURES_MODULE = /^(forRoot|forFeature|register\w*?)(Async)?$/;

function everywhere(file: FrameworkFile, call: Call, code: readonly (Traced | SymbolRef)[]): void {
  for (const { router } of applicationsOf(file)) file.middleware(call, router, code);
}

export function readModule(file: FrameworkFile, call: Call, metadata: Traced | undefined): void {
  const providers = providersIn(file, memberOf(metadata, 'providers'));
  const global = providers.filter(({ token }) => GLOBAL_TOKEN.test(foreignName(token, NEST) ?? ''));
  for (const { provider } of global) everywhere(file, call, enhancers(file, call, providedClasses(file, provider)));
  readProviders(
    file,
    call,
    providers.filter((one) => !global.includes(one)),
  );
}

/** `consumer.apply(…).exclude(…).forRoutes(…)`. What is excluded still counts as behind the middleware. */
function readConsumer(file: FrameworkFile, call: Call): void {
  let applied = call.receiver;
  while (applied.kind === 'call' && applied.callee.kind === 'member' && applied.callee.name !== 'apply')
    applied = applied.callee.holder;
  if (applied.kind !== 'call') return;
  const { id, args } = applied;
  const applying = file.calls.find(({ name, value }) => name === 'apply' && value.id === id) ?? call;
  const code = enhancers(file, call, args.flatMap(file.codeIn));
  file.explain(call);
  for (const application of applicationsOf(file)) {
    for (const target of call.args.flatMap((argument) => flatItems(file, argument))) {
      const [type] = classesIn(file, target);
      if (type) {
        file.middleware(applying, controllerRouter(application, type), code);
        continue;
      }
      const written = file.text(file.settle(target).kind === 'object' ? memberOf(target, 'path') : target) ?? '';
      const path = written.replace(/[^/]*[*(].*/, '').replace(/\{$/, '');
      const prefix = prefixer(file, application)('', path).replace(HOLE, '');
      const isAll = !/\w/.test(path);
      // A route may be excluded from the prefix, or have no version.
      const starts = [prefix, ''].flatMap((one) => (application.versioning ? [one, `${one}/:version`] : [one]));
      for (const start of starts) file.middleware(applying, application.router, code, isAll ? '' : `${start}/${path}`);
    }
  }
}

export function readSetUp(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (name === 'forRoutes' && call.receiver.kind === 'call') readConsumer(file, call);
  else if (/^useGlobal(Guards|Interceptors|Pipes|Filters)$/.test(name))
    everywhere(
      file,
      call,
      enhancers(
        file,
        call,
        call.args.flatMap((value) => classesIn(file, value)),
      ),
    );
  else if (name === 'use' && NEST.test(file.origin(call.receiver)?.module ?? '')) everywhere(file, call, call.args);
  else if (CONFIGURES_MODULE.test(name) && call.target.kind === 'foreign' && /Module\./.test(call.target.name)) {
    // A library's module runs the factories in its options as the module that imports it starts.
    const options = call.args.filter((value) => file.settle(value).kind === 'object');
    if (options.length > 0) file.explain(call);
    for (const type of options.flatMap((one) => providedClasses(file, one))) useMembers(file, call, type);
  }
}
