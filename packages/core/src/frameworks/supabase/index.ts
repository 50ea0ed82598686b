// Supabase's query builder. Tables and columns are named as the database has them.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { type Given, HOLE, joined, type Traced, type TracedCall } from '../../model/traced.js';
import { firstDefined, getOrCreate } from '../../support/collections.js';
import type { Framework } from '../framework.js';
import { isWrittenOut, keysOf, nameOf, receiverOf, rowKeysOf, textOption } from '../model-values/values.js';
import { SUPABASE, TELLING, VERB } from './names.js';
import { type Selection, selectionOf } from './selection.js';

const FILTER =
  /^(eq|neq|gte?|lte?|i?like(A\w+Of)?|is|in|contains|containedBy|range[A-Z]\w+|overlaps|textSearch|not|filter|order|match|or)$/;
const PACKAGES = ['supabase-js', 'ssr', 'postgrest-js', 'auth-helpers-nextjs'].map((name) => `@supabase/${name}`);
/** An embedded resource may be named by the key that leads to it. */
const KEY = /(_id|[a-z]Id|_by)$/;

interface Chain {
  opening: TracedCall;
  calls: Call[];
}

/** The `from` that a call goes back to, by way of a verb. */
function openingOf(file: FrameworkFile, value: Traced | undefined, hops = 0): TracedCall | undefined {
  if (!value || hops > 60) return undefined;
  if (value.kind === 'either') return firstDefined(value.parts, (part) => openingOf(file, part, hops + 20));
  if (value.kind !== 'call') return undefined;
  const receiver = receiverOf(value);
  if (!VERB.test(nameOf(value))) return openingOf(file, receiver, hops + 1);
  const source = receiver?.kind === 'call' && VERB.test(nameOf(receiver)) ? undefined : receiver;
  const from = [source, ...(source && nameOf(source) !== 'from' ? file.options(source) : [])].find(
    (one) => one?.kind === 'call' && nameOf(one) === 'from' && one.args.length === 1,
  );
  return from?.kind === 'call' ? from : openingOf(file, receiver, hops + 1);
}

function isOwn(file: FrameworkFile, { opening, calls }: Chain): boolean {
  let client = receiverOf(opening);
  if (client?.kind === 'call' && nameOf(client) === 'schema') client = receiverOf(client);
  if (!client || /^(storage|select|\w*Array|Buffer)$/.test(nameOf(client))) return false;
  if (/supabase/i.test(nameOf(client)) || calls.some(({ name }) => TELLING.test(name))) return true;
  const module = file.origin(client)?.module;
  if (module && !SUPABASE.test(module) && /knex|kysely|drizzle/.test(module)) return false;
  return (
    SUPABASE.test(module ?? '') ||
    file.imports.some(({ specifier }) => SUPABASE.test(specifier)) ||
    PACKAGES.some(file.dependsOn)
  );
}

function readSelection(file: FrameworkFile, call: Call, table: Given, selection: Selection, onlyNames: boolean): void {
  const keys = selection.embedded.map(({ name }) => name).filter((name) => KEY.test(name));
  const reads = [...selection.columns, ...keys];
  file.query(call, {
    on: { table },
    access: 'read',
    reads,
    isNarrow: !selection.isWhole,
    undeclared: 'exact',
    onlyNames,
  });
  for (const { name, selection: inner } of selection.embedded)
    if (!KEY.test(name) && !name.endsWith('_fkey')) readSelection(file, call, name, inner, false);
}

/** Each is a column, or `resource.column`. */
function filteredBy(file: FrameworkFile, { name, args: [first, second] }: Call): string[] {
  const resource = /^(or|order)$/.test(name)
    ? (textOption(file, second, 'referencedTable') ?? textOption(file, second, 'foreignTable'))
    : undefined;
  const texts = name === 'match' ? keysOf(file, first) : file.texts(first);
  const conditions = /(?:^|[,(])\s*(\w+)(?:->[^.]*)?\.(?:not\.)?(?:n?eq|[gl]te?|i?like|i[sn]|c[sd]|ov|\w*fts)\./g;
  const names = texts.flatMap((text) =>
    name === 'or' ? [...text.matchAll(conditions)].map(([, column = '']) => column) : text.split('->', 1),
  );
  return names.filter((one) => /^[\w.]+$/.test(one)).map((one) => (resource ? `${resource}.${one}` : one));
}

const embeddedIn = ({ embedded }: Selection): Selection['embedded'] =>
  embedded.flatMap((one) => [one, ...embeddedIn(one.selection)]);

function readChain(file: FrameworkFile, { opening, calls }: Chain): void {
  const client = receiverOf(opening);
  const schema = client?.kind === 'call' && nameOf(client) === 'schema' ? file.text(client.args[0]) : undefined;
  const table = schema ? joined(schema, '.', opening.args[0]) : opening.args[0];
  const selectionsAt = ({ args: [list] }: Call): Selection[] =>
    (list ? file.texts(list) : ['*']).map((text) => selectionOf(text || HOLE));
  const embedded = calls
    .filter(({ name }) => name === 'select')
    .flatMap(selectionsAt)
    .flatMap(embeddedIn);
  const common = { on: { table }, undeclared: 'exact' } as const;
  for (const call of calls) {
    const { name, args } = call;
    if (name === 'select')
      for (const selection of selectionsAt(call)) readSelection(file, call, table, selection, false);
    else if (name === 'delete') file.query(call, { ...common, access: 'delete' });
    else if (VERB.test(name)) {
      const isNarrow = name === 'update' && isWrittenOut(file, args[0]);
      const reads = textOption(file, args[1], 'onConflict')?.match(/\w+/g) ?? [];
      file.query(call, { ...common, access: 'write', writes: rowKeysOf(file, args[0]), reads, isNarrow });
    } else {
      for (const path of filteredBy(file, call)) {
        const [column = '', resource] = path.split('.').reverse();
        const other = embedded.find(({ alias }) => alias === resource)?.name;
        const isColumn = resource ? other && !KEY.test(other) : !embedded.some(({ alias }) => alias === column);
        // The verb has said whether the table is known.
        const isKnown = file.text(table) !== undefined;
        if (isColumn)
          file.query(call, {
            ...common,
            on: { table: other ?? table },
            access: 'read',
            reads: [column],
            isNarrow: true,
            onlyNames: true,
            isPossible: !isKnown,
          });
      }
    }
  }
}

function read(file: FrameworkFile): void {
  if (!file.calls.some(({ name }) => name === 'from' || TELLING.test(name))) return;
  const chains = new Map<string, Chain>();
  for (const call of file.calls) {
    // What follows a query's result, as `data.filter(…)` does, is a member of it and so goes back to no `from`.
    const opening = VERB.test(call.name) || FILTER.test(call.name) ? openingOf(file, call.value) : undefined;
    if (opening)
      getOrCreate(chains, `${call.from} ${opening.id}`, (): Chain => ({ opening, calls: [] })).calls.push(call);
  }
  for (const chain of chains.values()) if (isOwn(file, chain)) readChain(file, chain);
}

export const supabase: Framework = {
  name: 'Supabase',
  readsData:
    "`from('table')` with its selected, filtered and written columns and its embedded tables. Functions called by `rpc` are not followed.",
  languages: ['TypeScript'],
  read,
  hooks: { TypeScript: async () => (await import('./hooks.js')).hooks },
};
