// Router files and module lists depend on a handler, but only to set it up. They take one line of an answer.
import type { Dependent } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { clean, type List, list, styleOf, type TextOptions } from './page.js';

const NAMED = 3;
/** A request to a handler that stands in a router file is no part of setting it up. */
const LEADS_TO_WIRING = /^(calls|references|imports|names|through|reexports)$/;

/** The class `UserModule` in `user.module.ts` names it outside any method. To the graph that is a use like any other. */
const isModuleList = ({ path, step: { kind, symbol } }: Dependent): boolean =>
  kind === 'references' && /^\w+Module$/.test(symbol) && /\.module\.\w+$/.test(path);

/** Those that register or list the target, and those that are reached through the code that does. A test is never among them. */
export function wiringAmong(dependents: readonly Dependent[]): Set<Dependent> {
  const byPath = new Map<string, Dependent>();
  for (const dependent of dependents) {
    const { kind, toPath, toSymbol } = dependent.step;
    const next = byPath.get(toPath);
    const isBehindWiring =
      next !== undefined && LEADS_TO_WIRING.test(kind) && (toSymbol === '' || toSymbol === next.step.symbol);
    if (!dependent.isTest && (kind === 'registers' || isModuleList(dependent) || isBehindWiring))
      byPath.set(dependent.path, dependent);
  }
  return new Set(byPath.values());
}

export function wiringList(wiring: readonly Dependent[], options: TextOptions): List {
  const { bold, dim } = styleOf(options);
  const title = 'Dependents that set it up';
  const isOpen = options.all || options.only === 'wiring' || wiring.length === 0;
  const names = clean(
    wiring
      .slice(0, NAMED)
      .map(({ path }) => path)
      .join(', '),
  );
  const how = options.reader === 'person' ? 'add --all' : 'ask with only="wiring"';
  const rest = wiring.length > NAMED ? dim(` and ${plural(wiring.length - NAMED, 'more file')}: ${how}`) : '';
  return list({
    name: 'wiring',
    title,
    items: isOpen ? wiring : [],
    weight: 1,
    empty: isOpen ? undefined : `${bold(`${title} (${wiring.length})`)}: ${names}${rest}`,
    line: ({ path, via }) => `  ${clean(path)}  ${dim(clean(via))}`,
  });
}
