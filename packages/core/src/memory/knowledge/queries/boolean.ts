import { SEPARATOR, searchable } from '../../records/catalog.js';
import type { Reader } from '../../records/records.js';
import { spellingsOf } from '../aliases.js';
import { type Expression, type Field, parseBooleanQuery } from './boolean-parser.js';
import { type Condition, containing, narrowToAll, narrowToAny } from './select.js';

function termCondition(reader: Reader, term: string, field: Field | undefined): Condition {
  const text = searchable(term);
  const looksAt = (candidate: Field): boolean => !field || field === candidate;
  const aliases = looksAt('tag')
    ? [...spellingsOf(reader, [term])].map(searchable).filter((tag) => tag && tag !== text)
    : [];
  return {
    narrow: narrowToAny([text, ...aliases].map(containing)),
    test: ({ nameText, typeText, bodyText, tagText }) =>
      (looksAt('name') && nameText.includes(text)) ||
      (looksAt('type') && typeText.includes(text)) ||
      (looksAt('observation') && bodyText.includes(text)) ||
      (looksAt('tag') && tagText.includes(text)) ||
      aliases.some((tag) => tagText.split(SEPARATOR).includes(tag)),
  };
}

function compile(reader: Reader, expression: Expression): Condition {
  if (expression.is === 'term') return termCondition(reader, expression.text, expression.field);
  if (expression.is === 'not') {
    const { test } = compile(reader, expression.operand);
    return { test: (row) => !test(row) };
  }
  const parts = expression.operands.map((operand) => compile(reader, operand));
  const narrows = parts.map(({ narrow }) => narrow);
  return expression.is === 'and'
    ? { narrow: narrowToAll(narrows), test: (row) => parts.every(({ test }) => test(row)) }
    : { narrow: narrowToAny(narrows), test: (row) => parts.some(({ test }) => test(row)) };
}

export const booleanCondition = (reader: Reader, query: string): Condition => compile(reader, parseBooleanQuery(query));
