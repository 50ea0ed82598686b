// Requests by .NET's `HttpClient`.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { anyOf, HOLE, joined, type Traced, type TracedCall, type Tracer, UNTRACED } from '../../model/traced.js';
import { underBase } from '../../model/wiring.js';
import { declaredType, foreignName, keywordOf } from '../dotnet-code/types.js';
import type { Framework } from '../framework.js';

const SENDS = /^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|(?:From|As)Json)?(?:Async|AsAsyncEnumerable)$/;

/** A URL without a leading slash goes on from the client's `BaseAddress`, which is set elsewhere. */
function urlOf(file: FrameworkFile, url: Traced): Traced {
  const isRelative = file.texts(url).some((text) => /^\w(?!\w*:)/.test(text));
  return isRelative ? underBase(HOLE, url) : url;
}

function readSending(file: FrameworkFile, call: Call, method: string, isDistinctive: boolean): void {
  const type = declaredType(file, call.receiverType);
  const isClient =
    isDistinctive || (type.kind === 'foreign' && /\bHttpClient$|\bCreate(Default|Http)?Client$/.test(type.name));
  const url = call.argument('requestUri', 0);
  if (isClient) file.request(call, { method, url: urlOf(file, url) });
  else if (file.texts(url).some((text) => /^\/?\w+\/|^\/\w/.test(text)))
    file.request(call, { method, url: urlOf(file, url), isGuess: true });
}

function readMessage(file: FrameworkFile, call: Call): void {
  const given = (keyword: string, position: number, property: string): Traced => {
    const argument = call.argument(keyword, position);
    return call.args[position] || keywordOf(call.value, keyword).kind !== 'absent'
      ? argument
      : keywordOf(call.value, property);
  };
  const methods = file
    .options(given('method', 0, 'Method'))
    .map((one) => (one.kind === 'call' ? one.args[0] : foreignName(one) || one));
  const url = given('requestUri', 1, 'RequestUri');
  file.request(call, { method: anyOf(...methods), url: url.kind === 'absent' ? UNTRACED : urlOf(file, url) });
}

/** `new Uri(…)` and `string.Format(…)`. */
function valueOfCall({ callee, args }: TracedCall, name: string, tracer: Tracer): Traced | undefined {
  const [first, second] = args;
  if (name === 'Uri') return second && !foreignName(tracer.settle(second)) ? underBase(first, second) : first;
  if (name === 'AddQueryString') return first;
  if (callee.kind !== 'member') return undefined;
  if (/^(ToString|Trim(End|Start)?)$/.test(name) && /^(text|join|either|first)$/.test(callee.holder.kind))
    return callee.holder;
  const parts = name === 'Format' ? tracer.text(first)?.split(/\{(\d+)[^{}]*\}/) : undefined;
  return parts && joined(...parts.map((part, at) => (at % 2 === 0 ? part : (args[Number(part) + 1] ?? UNTRACED))));
}

export const httpClient: Framework = {
  name: 'HttpClient',
  reads: '`GetAsync`, `PostAsJsonAsync` and the like, and `HttpRequestMessage`.',
  languages: ['C#'],
  read(file) {
    for (const call of file.calls) {
      const [, method, form] = SENDS.exec(call.name) ?? [];
      if (call.name === 'HttpRequestMessage') readMessage(file, call);
      else if (method && call.target.kind !== 'symbol')
        readSending(file, call, method, form?.endsWith('Json') ?? false);
    }
  },
  valueOfCall,
};
