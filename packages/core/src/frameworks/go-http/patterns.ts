// The patterns of `ServeMux`: `[METHOD ][host]/path`.

import { type Given, joined, type Traced, type Tracer } from '../../model/traced.js';

const partsOf = (value: Traced): Traced[] => (value.kind === 'join' ? value.parts.flatMap(partsOf) : [value]);

export function readPattern(tracer: Tracer, pattern: Given): { method?: Given; path: Given; isSubtree: boolean } {
  const parts = partsOf(tracer.settle(pattern));
  const last = parts.findLast((part) => part.kind !== 'text' || part.value !== '');
  const isSubtree = last?.kind === 'text' && last.value.endsWith('/');
  const at = parts.findIndex((part) => part.kind === 'text' && /[\s/]/.test(part.value));
  const first = parts[at];
  if (first?.kind !== 'text') return { path: pattern, isSubtree };
  const [, method, rest = ''] = /^(?:([A-Z]*)\s+)?(?:[\w-]+\.[\w.-]+(?=\/))?(.*)$/s.exec(first.value) ?? [];
  const [before, after] = [parts.slice(0, at), parts.slice(at + 1)];
  return method === undefined
    ? { path: joined(...before, rest, ...after), isSubtree }
    : { method: joined(...before, method), path: joined(rest, ...after), isSubtree };
}
