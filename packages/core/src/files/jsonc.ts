import type * as Jsonc from 'jsonc-parser';
import { isRecord } from '../support/collections.js';
import { lazyModule } from '../support/lazy.js';

const loadJsonc = lazyModule<typeof Jsonc>('jsonc-parser');

/** Reads a JSON object that may have comments and trailing commas. A faulty one gives what could be read. */
export function parseJsonObject(text: string): { value: Record<string, unknown>; fault?: string } {
  const { parse, printParseErrorCode } = loadJsonc();
  const errors: Jsonc.ParseError[] = [];
  const parsed: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const value = isRecord(parsed) ? parsed : {};
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    return { value, fault: `${printParseErrorCode(error.error)} on line ${line}` };
  }
  return parsed === undefined || isRecord(parsed) ? { value } : { value, fault: 'it must hold one object' };
}
