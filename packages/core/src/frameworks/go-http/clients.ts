// Requests, and the standard functions that their URLs are made with.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Tracer } from '../../model/traced.js';
import { type Given, joined, memberOf, type Traced, type TracedCall, UNTRACED } from '../../model/traced.js';
import { isOfHttp } from './handlers.js';
import { libraryOf } from './routers.js';

const SENDS = /^(Get|Head|Post|PostForm)$/;
const MAKES = /^NewRequest(WithContext)?$/;
const SENDER = /^net\/http(\/httptest)?#((.*\.)?(Default)?Client\.)?\w+$/;

const callsServeHttp = ({ calls }: FrameworkFile): boolean => calls.some(({ name }) => name === 'ServeHTTP');

export function readRequest(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (!SENDS.test(name) && !MAKES.test(name)) return;
  const { target } = call;
  if (target.kind !== 'foreign' || !SENDER.test(`${target.module}#${target.name}`)) return;
  if (SENDS.test(name)) {
    file.request(call, { method: name.replace('Form', ''), url: call.args[0] });
    return;
  }
  const [method, url] = call.args.slice(name === 'NewRequest' ? 0 : 1);
  // A test that makes up a request often gives it straight to one function, and no router sees its path.
  const isLoose = target.module !== 'net/http' && !callsServeHttp(file);
  file.request(call, { method, url, isLoose });
}

const VERB = /^(get|post|put|patch|delete|head|options)$/i;
const LOOKS_LIKE_URL = /^(\0?\/|(http|ws)s?:)/;

/** A test may use any client, and would be missed if its requests were passed over. */
export function readOtherRequest(file: FrameworkFile, call: Call): void {
  const { name } = call;
  if (name === 'Request' && isOfHttp(call.target, /^Request$/) && callsServeHttp(file))
    file.request(call, { url: file.entries(call.value.keywords).find(([key]) => key === 'URL')?.[1] ?? UNTRACED });
  const isDial = /^Dial(Context)?$/.test(name);
  if (!isDial && !VERB.test(name)) return;
  const { target } = call;
  const module = target.kind === 'foreign' ? target.module : '';
  // The standard library's modules have no domain.
  if (target.kind === 'symbol' || /^[^.]+$/.test(module) || (isDial && !module.includes('websocket'))) return;
  const url = call.args[name === 'DialContext' ? 1 : 0];
  const isClient = isDial || file.texts(url).some((text) => LOOKS_LIKE_URL.test(text));
  if (isClient && !libraryOf(file, call.receiver))
    file.request(call, { method: isDial ? 'GET' : name, url, isLoose: true });
}

function formatted(format: string | undefined, args: readonly Traced[]): Traced | undefined {
  let next = 0;
  const parts = format?.split(/(%[-+# \d.[\]]*[a-zA-Z%])/).map((part, at): Given => {
    if (at % 2 === 0 || part === '%%') return part.replace('%%', '%');
    next = Number(/\[(\d+)\]/.exec(part)?.[1] ?? next + 1);
    return args[next - 1] ?? UNTRACED;
  });
  return parts && joined(...parts.filter((part) => part !== ''));
}

const withSlashes = (parts: readonly Traced[]): Traced =>
  joined(...parts.flatMap((part, at) => (at === 0 ? [part] : ['/', part])));

export function valueOfCall({ callee, args, keywords }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  const [first, ...rest] = args;
  if (callee.kind === 'member') {
    if (callee.typed.kind !== 'foreign' || callee.typed.module !== 'net/url') return undefined;
    if (name === 'JoinPath') return withSlashes([callee.holder, ...args]);
    return name === 'String' ? callee.holder : undefined;
  }
  switch (callee.kind === 'foreign' ? `${callee.module}.${callee.name}` : '') {
    case 'fmt.Sprintf':
      return formatted(tracer.text(first), rest);
    case 'path.Join':
    case 'net/url.JoinPath':
      return withSlashes(args);
    case 'net/url.Parse':
      return first;
    case 'net/url.URL':
      return joined(UNTRACED, memberOf(keywords, 'Path'));
    case 'strings.TrimSuffix':
    case 'strings.TrimRight':
      return tracer.text(rest[0]) === '/' ? first : undefined;
    default:
      return undefined;
  }
}
