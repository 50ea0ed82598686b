// The columns and relations that a query's options name: `where`, `attributes`, `order`, `include`.

import type { Query } from '../../model/schema.js';
import { COMPUTED_KEY } from '../../model/sites.js';
import { HOLE, type Traced } from '../../model/traced.js';
import { pluralOf } from './names.js';
import type { Reading } from './reading.js';
import { lastName, modelAt, nameOfModel, type Subject } from './subjects.js';

const MAX_NESTING = 8;

export interface Named {
  reads: string[];
  /** Some part could not be read, and may name other columns. */
  isPartial: boolean;
  /** It lists the columns that it selects. */
  isSelective: boolean;
  /** The queries of the rows that it includes. */
  included: Query[];
}

/** With spreads opened and computed keys kept. What is no object at all is given to `other`. */
function eachEntry(
  reading: Reading,
  value: Traced | undefined,
  visit: (key: string, value: Traced) => void,
  other: (value: Traced) => void,
  depth = 0,
): void {
  for (const option of depth > MAX_NESTING ? [] : reading.file.options(value)) {
    const parts = option.kind === 'list' || option.kind === 'first' ? option.parts : undefined;
    if (parts) for (const part of parts) eachEntry(reading, part, visit, other, depth + 1);
    else if (option.kind !== 'object') other(option);
    else
      for (const [key, part] of option.entries)
        if (key === '...') eachEntry(reading, part, visit, other, depth + 1);
        else visit(key, part);
  }
}

/** The keys of the rows that are given to `create` or `update`, or the fields given to `increment`. */
export function keysOf(reading: Reading, values: Traced | undefined): { keys: string[]; isPartial: boolean } {
  const found = { keys: [] as string[], isPartial: false };
  const add = (key: string | undefined): void => {
    if (key === undefined || key === COMPUTED_KEY) found.isPartial = true;
    else found.keys.push(key);
  };
  eachEntry(reading, values, add, (other) => add(reading.file.text(other)));
  return found;
}

/** Names in lists, and in `col('name')` at any depth. */
function addNames(reading: Reading, named: Named, value: Traced, depth = 0): void {
  for (const option of depth > MAX_NESTING ? [] : reading.file.options(value)) {
    const builder = option.kind === 'call' ? lastName(option.callee) : '';
    if (option.kind === 'text') named.reads.push(option.value);
    else if (option.kind === 'list') for (const part of option.parts) addNames(reading, named, part, depth + 1);
    else if (option.kind === 'call' && /^(col|fn|cast|where)$/.test(builder)) {
      const parts = option.args.filter(({ kind }) => builder === 'col' || kind === 'call');
      for (const part of parts) addNames(reading, named, part, depth + 1);
    } else {
      named.isPartial = true;
      // The words of a piece of SQL. Those that are no column are dropped in the join.
      const sql = option.kind === 'call' && builder === 'literal' ? reading.file.texts(option.args[0]) : [];
      for (const text of sql.filter((one) => !/\bselect\b/i.test(one))) named.reads.push(...(text.match(/\w+/g) ?? []));
    }
  }
}

function addFilter(reading: Reading, named: Named, where: Traced, depth = 0): void {
  const visit = (key: string, value: Traced): void => {
    if (key !== COMPUTED_KEY && !/^\$(or|and|not)$/.test(key)) named.reads.push(key.replaceAll('$', ''));
    else if (depth < MAX_NESTING) addFilter(reading, named, value, depth + 1);
  };
  eachEntry(reading, where, visit, (other) => {
    named.isPartial = true;
    if (other.kind !== 'call') return;
    if (/^(and|or|assign)$/.test(lastName(other.callee)) && depth < MAX_NESTING)
      for (const part of other.args) addFilter(reading, named, part, depth + 1);
    else addNames(reading, named, other);
  });
}

function addIncluded(reading: Reading, named: Named, parent: Subject, include: Traced, depth: number): void {
  const { file, subjects } = reading;
  for (const written of depth > MAX_NESTING ? [] : file.items(include)) {
    for (const item of file.options(written)) {
      const options = new Map(file.entries(item));
      const association = options.get('association');
      const alias = file.text(options.get('as') ?? association ?? item) ?? (association && lastName(association));
      const given = item.kind === 'object' ? options.get('model') : item.kind === 'text' ? undefined : written;
      const model = modelAt(file, subjects, given);
      if (!model && !alias) continue;
      const name = model ? nameOfModel(model) : '';
      // A relation's name stands for its key, and for the table between the two.
      named.reads.push(...(alias ? [alias] : [name, pluralOf(name)]));
      const subject = model ? { on: { model } } : { on: parent.on, via: [...(parent.via ?? []), alias as string] };
      const inner = namedIn(reading, subject, item.kind === 'object' ? [item] : [], depth + 1);
      const isNarrow = inner.isSelective && !inner.isPartial;
      named.included.push({ ...subject, access: 'read', reads: inner.reads, isNarrow }, ...inner.included);
    }
  }
}

export function namedIn(
  reading: Reading,
  subject: Subject,
  options: readonly (Traced | undefined)[],
  depth = 0,
): Named {
  const named: Named = { reads: [], isPartial: false, isSelective: false, included: [] };
  const visit = (key: string, value: Traced): void => {
    if (key === 'where' || key === 'having') addFilter(reading, named, value);
    else if (key === 'include') addIncluded(reading, named, subject, value, depth);
    else if (key === 'order' || key === 'group' || key === 'col') addNames(reading, named, value);
    else if (key === 'attributes') {
      named.isSelective = reading.file.options(value).every(({ kind }) => kind === 'list');
      const lists = named.isSelective ? [value] : reading.file.entries(value).map(([, list]) => list);
      for (const list of lists) addNames(reading, named, list);
    }
  };
  for (const one of options)
    eachEntry(reading, one, visit, () => {
      named.isPartial = true;
    });
  named.reads = [...new Set(named.reads)].filter((name) => !name.includes(HOLE));
  return named;
}
