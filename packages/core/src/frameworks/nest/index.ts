// NestJS. Its queues are read in `bull`, and its emitter's calls in `node-events`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import { HOLE } from '../../model/traced.js';
import { injectToken } from '../containers/providers.js';
import { runWithHolder, useMembers } from '../containers/values.js';
import type { Framework } from '../framework.js';
import { isLeftOut } from './application.js';
import { type Decoration, decorationsOf, ENTRY_POINTS, readController } from './controllers.js';
import { readModule, readSetUp } from './modules.js';
import { readPassport } from './passport.js';

const LIFECYCLE = /^(onModule(Init|Destroy)|(on|before)Application(Bootstrap|Shutdown)|configure)$/;
/** The methods by which class-validator runs a constraint. */
const CONSTRAINT = /^(validate|defaultMessage)$/;
const INTERFACES =
  /^(OnModule\w+|(On|Before)Application\w+|Nest(Module|Interceptor|Middleware)|CanActivate|ExceptionFilter|PipeTransform)$/;
const DESCRIBES =
  /^(Injectable|Inject[A-Z]\w+|Optional|Global|Catch|SetMetadata|createParamDecorator|Use[A-Z]\w+|Version|HttpCode|Header|Redirect|Body|Param|Query|Headers|Req(uest)?|Res(ponse)?|Next|Session|Ip|HostParam|Uploaded\w+|SerializeOptions|(Skip)?Throttle|Cache(Key|TTL)|HealthCheck|Api[A-Z]\w*)$/;

/** False for one that may have Nest call the code in a way that is not read, as a resolver's or a gateway's does. */
function readDecoration(file: FrameworkFile, decorator: Call, { name, args }: Decoration): boolean {
  if (name === 'Controller') readController(file, decorator, args);
  else if (name === 'Module') readModule(file, decorator, args[0]);
  else if (name === 'Inject') injectToken(file, { from: decorator.from, line: decorator.line }, args[0]);
  else if (/^(Cron|Interval|Timeout)$/.test(name)) runWithHolder(file, decorator);
  else if (name === 'OnEvent') {
    for (const event of file.texts(args[0]))
      file.provide({ kind: 'event', name: event.replace(/\*+/g, HOLE) }, decorator);
  } else if (!DESCRIBES.test(name)) return false;
  if (/^(Controller|Module|Injectable)$/.test(name))
    useMembers(file, decorator, { path: file.path, symbol: decorator.from }, LIFECYCLE);
  // A guard may also stand ahead of what is not read, such as a resolver, which then uses no more than its class.
  for (const { name: member, parent } of /^(Injectable|Catch)$/.test(name) ? file.symbols : [])
    if (parent === decorator.from && ENTRY_POINTS.includes(member.slice(parent.length + 1))) file.runsWithClass(member);
  return true;
}

function read(file: FrameworkFile): void {
  if (isLeftOut(file)) return;
  for (const decorator of file.decorators) {
    if (decorator.name === 'ValidatorConstraint')
      useMembers(file, decorator, { path: file.path, symbol: decorator.from }, CONSTRAINT);
    const known = decorationsOf(file, decorator.value).map((one) => readDecoration(file, decorator, one));
    if (known.length > 0 && known.every(Boolean)) file.explain(decorator);
  }
  for (const call of file.calls) {
    readSetUp(file, call);
    readPassport(file, call);
  }
}

/** These run what they are given for whoever uses the class, the module or the decorator that names it. */
function isInert({ kind, module, name }: Receiver): boolean {
  if (/^(class-(validator|transformer)|@nestjs\/(swagger|mapped-types))$/.test(module)) return true;
  if (kind === 'base') return module === '@nestjs/common' && INTERFACES.test(name);
  if (kind !== 'argument' || !/^@nestjs\/(common|core|platform-\w+)$/.test(module)) return false;
  return /(^|\.)(create(ApplicationContext|ParamDecorator)?|get|resolve|select|forwardRef|applyDecorators|Use[A-Z]\w+|Logger|listen|pipe|setGlobalPrefix|enableCors)$/.test(
    name,
  );
}

export const nest: Framework = {
  name: 'NestJS',
  reads:
    'Routes with their prefixes and versions; guards, interceptors, pipes and middleware; providers and tokens; events and timers.',
  languages: ['TypeScript'],
  imports: /^(@nestjs\/|class-validator$|passport$)/,
  read,
  isInert,
  hooks: { TypeScript: async () => (await import('./hooks.js')).nestHooks },
};
