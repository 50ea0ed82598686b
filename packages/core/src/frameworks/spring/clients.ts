// The requests that Spring's clients make, those for tests among them.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { anyOf, type Given, HOLE, joined, type Traced, type TracedCall, type Tracer } from '../../model/traced.js';
import { foreignName, isForeign } from './annotations.js';
import { contextPathOf } from './settings.js';

const VERB = /^(get|post|put|patch|delete|head|options)$/;
const BUILDS = /^(get|post|put|patch|delete|head|options|multipart|request|method)$/;
const BUILDER = /RequestBuilders|RequestEntity/;
const TEMPLATE_METHOD = /^(?:(get|post|patch|head|options)For[A-Z]\w+|(put|delete)|exchange|execute)$/;
const TEMPLATE = /RestTemplate|RestOperations/;
const FLUENT = /WebClient|WebTestClient|RestClient|RestTestClient|MockMvcTester/;

/** The names on the way from a package to a value, such as `WebClient.builder.build`. */
const trailOf = (file: FrameworkFile, value: Traced): string[] =>
  file.origin(value)?.steps.map(({ name }) => name) ?? [];

const comesFrom = (file: FrameworkFile, value: Traced, name: RegExp): boolean =>
  trailOf(file, value).some((step) => name.test(step));

/** `HttpMethod.GET`, or a parameter that the callers fill. */
const methodIn = (value: Traced | undefined): Given => (value && foreignName(value)) || value;

/** Test clients leave the context path out, or add it by themselves. */
function request(file: FrameworkFile, call: Call, method: Given, url: Given): void {
  const base = file.isTest || !file.path.includes('src/main/') ? contextPathOf(file) : '';
  file.request(call, { method, url: base ? anyOf(url, joined(base, url)) : url });
}

/** Kotlin writes `mockMvc.get("/users")`, where `get` is an extension. */
const isOfMockMvc = ({ target, receiver }: Call): boolean =>
  target.kind === 'foreign' && target.module === 'org.springframework.test.web.servlet' && receiver.kind !== 'call';

function readBuilder(file: FrameworkFile, call: Call): void {
  const { name, receiver, args } = call;
  // Among several static wildcard imports, nothing says which one a name is from.
  const isBuilder =
    receiver.kind === 'absent'
      ? file.imports.some(({ specifier }) => BUILDER.test(specifier))
      : BUILDER.test(foreignName(receiver)) || trailOf(file, receiver).at(-1) === 'MockMvc' || isOfMockMvc(call);
  if (!isBuilder || args.length === 0) return;
  const hasMethod = /^(request|method)$/.test(name) || /^[A-Z]+$/.test(foreignName(args[0] as Traced));
  if (hasMethod) request(file, call, methodIn(args[0]), args[1] ?? HOLE);
  else request(file, call, name === 'multipart' ? undefined : name, args[0]);
}

/** The names in a chain of calls, last first. */
function chainOf(value: Traced): string[] {
  if (value.kind !== 'call') return [];
  const { callee } = value;
  return [foreignName(callee), ...(callee.kind === 'member' ? chainOf(callee.holder) : [])];
}

/** A request that `readBuilder` has not seen, such as `formLogin()`, may go anywhere. */
function readSending(file: FrameworkFile, call: Call): void {
  const isSeen = (value: Traced): boolean =>
    value.kind === 'parameter' || chainOf(value).some((name) => BUILDS.test(name) || name === 'asyncDispatch');
  if (!file.options(call.args[0]).every(isSeen)) file.request(call, { url: HOLE });
}

function baseOf(file: FrameworkFile, client: Traced): Given {
  const setting = file.origin(client)?.steps.findLast(({ name }) => /^(baseUrl|rootUri|baseUri|create)$/.test(name));
  return setting?.call?.args[0];
}

function requestFrom(file: FrameworkFile, call: Call, method: Given, url: Given): void {
  const base = baseOf(file, call.receiver);
  const isWhole = base === undefined || file.texts(url).some((text) => text.startsWith('http'));
  request(file, call, method, isWhole ? url : joined(base, url));
}

function readTemplate(file: FrameworkFile, call: Call): void {
  const [, prefix, whole] = TEMPLATE_METHOD.exec(call.name) ?? [];
  const { args } = call;
  if (!prefix && !comesFrom(file, call.receiver, TEMPLATE)) return;
  if (call.name === 'exchange' && args.length === 2) readSending(file, call);
  else requestFrom(file, call, prefix ?? whole ?? methodIn(args[1]), args[0]);
}

function readUri(file: FrameworkFile, call: Call): void {
  const start = file.settle(call.receiver);
  const verb = chainOf(start).find((name) => VERB.test(name) || name === 'method');
  if (!verb && !comesFrom(file, start, FLUENT)) return;
  const given = start.kind === 'call' && chainOf(start)[0] === 'method' ? methodIn(start.args[0]) : undefined;
  requestFrom(file, call, verb === 'method' ? given : verb, call.args[0]);
}

/** Without `uri`, a request goes to the client's base. */
function readWithoutUri(file: FrameworkFile, call: Call): void {
  const chain = chainOf(file.settle(call.receiver));
  const verb = chain.find((name) => VERB.test(name));
  if (verb && !chain.includes('uri') && comesFrom(file, call.receiver, FLUENT))
    request(file, call, verb, baseOf(file, call.receiver) ?? HOLE);
}

/** Clients whose requests are not read. A test that has one may request any route. */
const UNREAD_CLIENT =
  /^(io\.restassured|com\.jayway\.restassured|java\.net\.(http\.|(Http)?URL(Connection)?$)|okhttp3|retrofit2|feign|org\.apache\.(http|hc)\.|org\.openqa|org\.htmlunit|com\.gargoylesoftware|com\.codeborne|com\.microsoft\.playwright|com\.intuit\.karate|kong\.unirest|org\.eclipse\.microprofile\.rest\.client)|\.(Mock(Server)?Http(Servlet)?Request|DispatcherServlet)$/;

export function readClients(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (isForeign(call, BUILDS)) readBuilder(file, call);
    if (isForeign(call, TEMPLATE_METHOD) && call.args.length > 0) readTemplate(file, call);
    else if (isForeign(call, /^(exchange|retrieve)$/)) readWithoutUri(file, call);
    else if (isForeign(call, /^uri$/) && call.args.length > 0) readUri(file, call);
    else if (isForeign(call, /^perform$/) && comesFrom(file, call.receiver, /MockMvc/)) readSending(file, call);
    else if (isForeign(call, /^(sendRedirect|RedirectView)$/) && call.args.length > 0)
      file.request(call, { method: 'GET', url: call.args[0], isLoose: true });
  }
  if (!file.isTest && !/(^|\/)src\/\w*[tT]est\w*\//.test(file.path)) return;
  const unread = file.imports.find(({ specifier }) => UNREAD_CLIENT.test(specifier));
  if (!unread) return;
  for (const { name } of file.symbols.filter(({ parent }) => !parent))
    file.request({ from: name, line: unread.line }, { url: HOLE });
}

/** `URI.create(url)` and `String.format("/users/%d", id)`. */
export function valueOfCall({ callee, args }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  if (name === 'URI' || (callee.kind === 'foreign' && callee.name.endsWith('URI.create')))
    return args.length === 1 ? args[0] : undefined;
  if (name !== 'format' && name !== 'formatted') return undefined;
  const [format, ...values] = name === 'formatted' && callee.kind === 'member' ? [callee.holder, ...args] : args;
  const pieces = tracer.text(format)?.split(/%[sd]/);
  if (!pieces || pieces.length !== values.length + 1) return undefined;
  return joined(...pieces.flatMap((piece, at) => [piece, ...values.slice(at, at + 1)]));
}
