// Guesses at what a framework that has no plug-in does with the project's code. They choose the words of an unknown and
// the tests to add; whether an answer is complete never rests on them being right.

import { STANDARD_LIBRARY } from '../languages/python/standard-library.js';
import type { Receiver } from '../model/handovers.js';

export type Role = 'route' | 'listener' | 'job' | 'command' | 'component' | 'model' | 'injected' | 'setting';

/** Whether it is a way into the application, which others know by a name or a URL. */
export const isEntrance = (role: Role | undefined): boolean =>
  role === 'route' || role === 'listener' || role === 'job' || role === 'command';

/** The kinds of named node that are such ways in, besides routes. */
export const ENTRANCES: readonly [kind: string, Role][] = [
  ['task', 'job'],
  ['job', 'job'],
  ['event', 'listener'],
  ['command', 'command'],
];

/** The named nodes that a line provides to say something of redirects. Any other name is the URL, with its holes. */
export const Redirect = {
  kind: 'redirect',
  /** It makes a request and follows them. */
  followed: '(followed)',
  /** It sends the client to the routes that the line links to. */
  linked: '(linked)',
  /** It sends the client where the function's callers say. */
  passed: '(passed)',
  /** Any request may be sent to the routes that the line links to, if there are any. */
  gate: '(gate)',
  /** A gate that surely leads somewhere. */
  login: '(login)',
} as const;

/** Each is tested on `module#name(label)`. The first that matches counts. */
const ROLES: [Role, RegExp][] = [
  [
    'component',
    /^@angular\/core#(Component|Directive|Pipe|Input|Output|Host\w+)|^(lit|@stencil)\b|customElements|^django\.template#/,
  ],
  [
    'model',
    /sequelize|typeorm|mikro-orm|mongoose|typegoose|objection|gorm|peewee|tortoise|persistence#|hibernate|sqlalchemy|sqlmodel|^django\.db\b/,
  ],
  ['job', /celery|huey|dramatiq|bull|[#.](\w*[tT]ask|\w*[jJ]ob|[sS]chedule\w*|[cC]ron|Process(or)?|Interval)\(/],
  ['listener', /[#.](on|once|On(Event|Message|Queue\w+)|\w*Listener|receiver|[sS]ubscribe\w*|consume|\w+Pattern)\(/],
  ['route', /[#.](get|post|put|patch|delete|all)\([^)]|[#.](use|route\w*|(re_)?path|Handle(r?Func)?)\(|\(\//i],
  [
    'route',
    /[#.](Get|Post|Put|Patch|Delete|GET|POST|PUT|DELETE|\w+Mapping|\w*Controller|([A-Z]\w*)?View(Set)?|api_view)\(/,
  ],
  [
    'route',
    /^(express|koa|@koa|fastify|hono|@trpc|fastapi|flask|rest_framework\.decorators|axum|actix_web|net\/http)\b/,
  ],
  ['command', /[#.]\w*[cC]ommand\(|^(click|typer|commander|yargs)\b/],
  [
    'injected',
    /[#.](Injectable|Inject|Module|Service|Repository|Component|Configuration|Bean|Named|Singleton|Autowired|Provides|Depends)\(/,
  ],
];

export function roleOfReceiver({ module, name, label = '' }: Receiver): Role | undefined {
  const text = `${module}#${name}(${label})`;
  return ROLES.find(([, pattern]) => pattern.test(text))?.[0];
}

const SERVES =
  /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ALL|onRequest\w*|get(ServerSide|Static)\w+|default|loader|actions?|load|handler?|generate\w+|metadata|middleware|proxy)$/;

/** The files in which frameworks are known to look, and the exports that they look for. */
const CONVENTIONS: [Role, path: RegExp, exported: RegExp][] = [
  [
    'route',
    /(^|\/)(pages|routes|api|functions)\/.*\.[cm]?[jt]sx?$|(^|\/)(route|page|layout|\+[\w.]+)\.[jt]sx?$/,
    SERVES,
  ],
  ['route', /(^|(^|\/)src\/)(middleware|proxy|hooks\.server)\.[jt]s$/, SERVES],
  ['setting', /(^|\/)settings(\/\w+)?\.py$/, /^[A-Z][A-Z\d_]+$/],
];

export const mayHaveConventionalExports = (path: string): boolean => CONVENTIONS.some(([, place]) => place.test(path));

/** What an export is for, where frameworks are known to find such a one by its file and its name. */
export const roleOfExport = (path: string, name: string): Role | undefined =>
  CONVENTIONS.find(([, place, exported]) => place.test(path) && exported.test(name))?.[0];

/** Packages with which a test starts an application of its own language. */
export const STARTS_APPLICATION =
  /^(supertest|chai-http|light-my-request|django\.test|rest_framework\.test|pytest_django|(fastapi|starlette)\.testclient|webtest|net\/http\/httptest|org\.springframework\.(boot\.([\w.]+\.)?)?test|io\.(quarkus|micronaut)\.test|io\.restassured|axum_test|Microsoft\.AspNetCore\.(Mvc\.Testing|TestHost))\b/;

/** Packages with which a test drives a browser or starts a process, and so may run code of any language. */
export const DRIVES_PROGRAM =
  /^(@playwright\/test|playwright|cypress|puppeteer|selenium|webdriverio|@wdio|org\.openqa|(node:)?child_process|execa|subprocess|os\/exec|assert_cmd|Microsoft\.Playwright|OpenQA\.Selenium|Aspire\.Hosting\.Testing)\b/;

/** The last name of a foreign call with which a test may ask something of a running program. */
export const MAKES_REQUEST =
  /(^|[#.])(\$?fetch|request|urlopen|get|post|put|patch|delete|send|do|visit|goto|invoke|login)$/i;

/** What the modules of one framework share: `@nestjs`, `django`, `org.springframework`, `github.com/gin-gonic`. */
export const vendorOf = (module: string): string =>
  /^(@[^/]+|[\w-]+\.[a-z]+\/[^/]+|(org|com|io|net|javax?)\.\w+|[^/.]+)/.exec(module)?.[0] ?? module;

/**
 * Python's own classes call a subclass only on an object that somebody made, unless they are those of tests or of
 * logging, which are looked for. A periodic task is run by a worker.
 */
export function isDormant({ kind, module, name }: Receiver, path: string): boolean {
  const vendor = vendorOf(module);
  if (!path.endsWith('.py')) return false;
  if (kind === 'base') return STANDARD_LIBRARY.has(vendor) && !/^(unittest|logging)$/.test(vendor);
  return kind === 'decorator' && vendor === 'huey' && /(periodic|lock)_task$/.test(name);
}
