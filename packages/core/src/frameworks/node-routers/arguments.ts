// The arguments of a router's methods.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { ABSENT, HOLE, memberOf, type Traced } from '../../model/traced.js';

export function isPath(file: FrameworkFile, value: Traced | undefined): boolean {
  if (!value || file.options(value).some(({ kind }) => kind === 'symbol' || kind === 'function')) return false;
  return file.texts(value).some((text) => text !== HOLE);
}

/** `use` takes a path first, or none. */
export function splitPrefix(
  file: FrameworkFile,
  args: readonly Traced[],
): [prefix: Traced | undefined, rest: Traced[]] {
  return args.length > 1 && isPath(file, args[0]) ? [args[0], args.slice(1)] : [undefined, [...args]];
}

/** Lists are spread, and anything else stays as it is written, so that a constant keeps its name. */
export function flattened(file: FrameworkFile, values: readonly Traced[], depth = 0): Traced[] {
  return values.flatMap((value) => {
    const settled = value.kind === 'function' || depth > 4 ? value : file.settle(value);
    return settled.kind === 'list' ? flattened(file, settled.parts, depth + 1) : [value];
  });
}

export const optionOf = (file: FrameworkFile, options: Traced | undefined, name: string): Traced | undefined =>
  file.entries(options).findLast(([key]) => key === name)?.[1];

/** The list whose items a loop's variable takes in turn. */
export function listBehind(file: FrameworkFile, value: Traced): Traced | undefined {
  if (value.kind === 'element') return value.list;
  if (value.kind !== 'parameter' || value.position !== 0) return undefined;
  const isCallback = (given: Traced | undefined): boolean => given?.kind === 'function' && given.id === value.owner;
  return file.calls.find((call) => /^(forEach|map)$/.test(call.name) && isCallback(call.args[0]))?.receiver;
}

const holderOf = (value: Traced): Traced => (value.kind === 'member' ? value.holder : value);

/** The arguments of a call, once for each row where it stands in a loop over a table: `app.use(row.path, row.router)`. */
export function argumentLists(file: FrameworkFile, { args }: Call): Traced[][] {
  const row = holderOf(args[0] ?? ABSENT);
  const list = listBehind(file, row);
  const table = list && file.settle(list);
  if (table?.kind !== 'list') return [args];
  const cellOf = (item: Traced, name: string): Traced => optionOf(file, item, name) ?? memberOf(item, name);
  return table.parts.map((item) =>
    args.map((value) => (holderOf(value) !== row ? value : value.kind === 'member' ? cellOf(item, value.name) : item)),
  );
}
