import {
  checkDate,
  checkImportance,
  checkName,
  checkObject,
  checkRange,
  checkText,
  invalid,
  optional,
} from '../checks.js';
import { LAST_CLOCK } from './clock.js';
import { OBSERVATION_KINDS } from './observation-kinds.js';
import { RECORD_KINDS, type RecordKind, SINGLE_VALUES, type StoredRecord } from './records.js';

/** A record as exports and change files hold it. */
export interface PortableRecord {
  kind: RecordKind;
  owner: string;
  key?: string;
  value?: unknown;
  deleted?: true;
  clock: number;
  origin: string;
  at: string;
  personal?: true;
}

type Check = (field: string, value: unknown) => unknown;

const required = (holds: (value: unknown) => boolean, problem: string): Check => {
  return (field, value) => {
    if (!holds(value)) throw invalid(field, problem);
  };
};

const texts = required(
  (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
  'must be a list of texts',
);
const number = required((value) => typeof value === 'number', 'must be a number');
const flag = required((value) => typeof value === 'boolean', 'must be true or false');
const innerPath = required(
  (value) => typeof value === 'string' && !/^(?:[A-Za-z]:)?[\\/]|(?:^|[\\/])\.\.(?:[\\/]|$)|\0/.test(value),
  'must be a path inside the project',
);
const observationKind = required(
  (value) => OBSERVATION_KINDS.some((kind) => kind === value),
  'is not a kind of observation',
);

/** An object that has no other fields than these. */
function shape(fields: Record<string, Check>, needed: string[] = []): Check {
  return (field, value) => {
    const object = checkObject(field, value);
    for (const name of new Set([...needed, ...Object.keys(object)])) {
      const check = Object.hasOwn(fields, name) ? fields[name] : undefined;
      if (!check) throw invalid(`${field}.${name.slice(0, 40)}`, 'is not a known field');
      check(`${field}.${name}`, object[name]);
    }
  };
}

const PLACE = { path: innerPath, symbol: checkName };

const VALUE_CHECKS: Record<RecordKind, Check> = {
  entity: shape({}),
  type: checkName,
  description: checkText,
  importance: checkImportance,
  parent: checkName,
  archived: checkDate,
  touched: checkDate,
  tag: shape({ label: checkName }),
  observation: shape({
    kind: observationKind,
    text: checkText,
    code: checkText,
    language: checkName,
    source: checkName,
    tags: texts,
    metadata: checkObject,
  }),
  lookup: shape({}),
  occurrence: shape({}),
  anchor: shape({ ...PLACE, table: checkName, mention: checkName }),
  sighting: shape(
    {
      ...PLACE,
      anchor: checkName,
      fingerprint: checkName,
      tokens: number,
      confirmed: flag,
      twins: texts,
      uniqueName: flag,
      within: innerPath,
    },
    ['anchor', 'path'],
  ),
  relation: shape({ confidence: number, source: checkName, lastModified: checkDate }),
  alias: shape({ canonical: checkName, description: checkText }, ['canonical']),
  search: shape(
    {
      query: checkText,
      searchType: checkName,
      description: checkText,
      tags: texts,
      minImportance: number,
      maxImportance: number,
    },
    ['query'],
  ),
  'search-use': shape({ useCount: number, lastUsed: checkDate }),
};

const RELATION_KEY = /^\["(?:[^"\\]|\\.)*","(?:[^"\\]|\\.)*"\]$/;

function checkKey(kind: RecordKind, given: unknown): string {
  const key = optional(checkText, 'key', given) ?? '';
  if (SINGLE_VALUES.some((single) => single === kind) && key) throw invalid('key', `a ${kind} record has none`);
  if (kind !== 'relation') return checkName('key', key);
  if (!RELATION_KEY.test(key)) throw invalid('key', "is not a relation's end and type");
  return JSON.stringify(JSON.parse(key).map((part: unknown) => checkName('key', part)));
}

export function checkRecordValue(kind: RecordKind, value: unknown): void {
  VALUE_CHECKS[kind]('value', value);
}

/** Checks a record that came from outside, so that nothing that reads it later can be surprised. */
export function fromPortable(given: unknown, { withValue = true } = {}): StoredRecord {
  const record = checkObject('record', given);
  const kind = RECORD_KINDS.find((known) => known === record.kind);
  if (!kind) throw invalid('kind', 'is not a kind of record that this version knows');
  if (withValue && !record.deleted) checkRecordValue(kind, record.value);
  return {
    kind,
    owner: checkName('owner', record.owner),
    key: checkKey(kind, record.key),
    value: record.deleted ? null : JSON.stringify(record.value ?? {}),
    clock: Math.floor(checkRange('clock', record.clock, 0, LAST_CLOCK)),
    origin: checkText('origin', record.origin, 100).replace(/[^\p{L}\p{N} .#_-]/gu, ''),
    at: checkDate('at', record.at),
    personal: record.personal ? 1 : 0,
  };
}

export function toPortable({ kind, owner, key, value, clock, origin, at, personal }: StoredRecord): PortableRecord {
  const content = value === null ? { deleted: true as const } : { value: JSON.parse(value) };
  return { kind, owner, ...(key && { key }), ...content, clock, origin, at, ...(personal === 1 && { personal: true }) };
}
