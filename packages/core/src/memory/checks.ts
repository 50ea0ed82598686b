import { isRecord } from '../support/collections.js';
import { CographError } from '../support/errors.js';

/** Stated in docs/memory.md. Lengths are in characters. */
export const MEMORY_LIMITS = {
  name: 10_000,
  text: 1_000_000,
  batch: 100_000,
  query: 5_000,
  metadataDepth: 32,
  importRecords: 1_000_000,
  importBytes: 256 * 1024 * 1024,
} as const;

const LONE_SURROGATE = /\p{Surrogate}/u;
const ISO_DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export function invalid(field: string, problem: string): CographError {
  return new CographError('INVALID_INPUT', `${field}: ${problem}.`);
}

/** A value as an error message may show it. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function checkText(field: string, value: unknown, limit: number = MEMORY_LIMITS.text): string {
  if (typeof value !== 'string') throw invalid(field, value === undefined ? 'required' : 'must be text');
  if (value.length > limit) {
    throw new CographError('LIMIT_EXCEEDED', `${field}: ${value.length} characters is over the limit of ${limit}.`);
  }
  return value;
}

export function checkFilled(field: string, value: unknown): string {
  const text = checkText(field, value).trim();
  if (!text) throw invalid(field, 'must not be empty');
  return text;
}

/** Names are keys in SQLite, which cannot hold half of a surrogate pair. */
export function checkName(field: string, value: unknown): string {
  const name = checkText(field, value, MEMORY_LIMITS.name);
  if (LONE_SURROGATE.test(name)) throw invalid(field, 'holds a broken Unicode character');
  return name;
}

/** Nothing to see: spaces, and characters without width. */
export const isBlank = (name: string): boolean => /^[\s\p{Cc}\p{Cf}]*$/u.test(name);

export function checkEntityName(field: string, value: unknown): string {
  const name = checkName(field, value);
  if (isBlank(name)) throw invalid(field, 'must not be empty');
  return name;
}

export const checkQuery = (field: string, value: unknown): string => checkText(field, value, MEMORY_LIMITS.query);

export function checkList<T>(field: string, value: readonly T[]): readonly T[] {
  if (!Array.isArray(value)) throw invalid(field, 'must be a list');
  if (value.length > MEMORY_LIMITS.batch) {
    const advice = `is over the limit of ${MEMORY_LIMITS.batch}. Send them in several calls.`;
    throw new CographError('LIMIT_EXCEEDED', `${field}: ${value.length} items ${advice}`);
  }
  return value;
}

export function checkRange(field: string, value: unknown, lowest: number, highest: number): number {
  if (typeof value === 'number' && value >= lowest && value <= highest) return value;
  throw invalid(field, `must be a number from ${lowest} to ${highest}`);
}

export const checkImportance = (field: string, value: unknown): number => checkRange(field, value, 0, 10);

export function checkCount(field: string, value: number, lowest = 1): number {
  if (Number.isInteger(value) && value >= lowest) return value;
  throw invalid(field, `must be a whole number of at least ${lowest}`);
}

/** A year-first date as a UTC timestamp. Without a zone it is UTC; without a time, midnight. */
export function checkDate(field: string, value: unknown): string {
  const text = checkText(field, value, 64).trim();
  const [, year, month, day, time = '00:00', zone = 'Z'] = ISO_DATE.exec(text) ?? [];
  const date = new Date(`${year}-${month}-${day}T${time.replace(/^\d:/, '0$&')}${zone.toUpperCase()}`);
  const isRealDay = new Date(`${year}-${month}-${day}`).getUTCDate() === Number(day);
  if (isRealDay && date.getUTCFullYear() >= 0 && date.getUTCFullYear() <= 9999) return date.toISOString();
  throw invalid(field, `${quoted(text)} is not a date such as 2026-01-31 or 2026-01-31T09:30:00Z`);
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

export function checkObject(field: string, value: unknown): Record<string, unknown> {
  if (!isRecord(value)) throw invalid(field, 'must be an object');
  if (isDeeperThan(value, MEMORY_LIMITS.metadataDepth)) {
    throw new CographError('LIMIT_EXCEEDED', `${field}: nested deeper than ${MEMORY_LIMITS.metadataDepth} levels.`);
  }
  checkText(field, JSON.stringify(value), 2 * MEMORY_LIMITS.text);
  return value;
}

/** Runs a check unless the value is absent or null. */
export function optional<T>(check: (field: string, value: unknown) => T, field: string, value: unknown): T | undefined {
  return value === undefined || value === null ? undefined : check(field, value);
}
