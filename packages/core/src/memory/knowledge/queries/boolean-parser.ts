import { CographError } from '../../../support/errors.js';
import { checkQuery, invalid } from '../../checks.js';

export type Field = 'name' | 'type' | 'observation' | 'tag';

export type Expression =
  | { is: 'term'; text: string; field?: Field }
  | { is: 'not'; operand: Expression }
  | { is: 'and' | 'or'; operands: Expression[] };

type Token = Extract<Expression, { is: 'term' }> | { is: '(' | ')' | 'and' | 'or' | 'not' };

const LIMITS = { terms: 50, operators: 20, levels: 10 };

const FIELDS = new Map<string, Field>([
  ['name', 'name'],
  ['type', 'type'],
  ['entitytype', 'type'],
  ['observation', 'observation'],
  ['observations', 'observation'],
  ['tag', 'tag'],
  ['tags', 'tag'],
]);

/** A parenthesis, or a run of plain characters and quoted phrases. A quote on its own was never closed. */
const TOKEN = /[()]|(?:"[^"]*"|[^\s()"])+|"/g;

function toToken(source: string): Token {
  const lower = source.toLowerCase();
  if (lower === '(' || lower === ')' || lower === 'and' || lower === 'or' || lower === 'not') return { is: lower };
  if (source === '"') throw invalid('query', 'a quote is not closed');
  const plain = source.replaceAll('"', '');
  const [, prefix, rest = ''] = /^([a-z]+):(.*)$/is.exec(plain) ?? [];
  const field = FIELDS.get(prefix?.toLowerCase() ?? '');
  // An unknown prefix is dropped, unless quotes say that it is meant.
  const text = field || (prefix && rest && !source.startsWith('"')) ? rest : plain;
  if (!text) throw invalid('query', `${source} has nothing to search for`);
  return { is: 'term', text, field };
}

function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what]) throw new CographError('LIMIT_EXCEEDED', `query: more than ${LIMITS[what]} ${what}.`);
}

/** NOT binds tightest, then AND, then OR. Adjacent terms mean AND. */
export function parseBooleanQuery(query: string): Expression {
  const tokens = (checkQuery('query', query).match(TOKEN) ?? []).map(toToken);
  if (tokens.length === 0) throw invalid('query', 'must not be empty');
  checkLimit('terms', tokens.filter(({ is }) => is === 'term').length);
  let position = 0;
  let operators = 0;

  function take(is: Token['is']): boolean {
    if (tokens[position]?.is !== is) return false;
    position++;
    return true;
  }

  function parseOperand(level: number): Expression {
    const token = tokens[position++];
    if (token?.is === 'term') return token;
    if (token?.is === 'not') {
      checkLimit('operators', ++operators);
      return { is: 'not', operand: parseOperand(level) };
    }
    if (token?.is !== '(')
      throw invalid('query', `a term is missing ${token ? `before ${token.is.toUpperCase()}` : 'at the end'}`);
    checkLimit('levels', level + 1);
    const inner = parseOr(level + 1);
    if (!take(')')) throw invalid('query', 'a parenthesis is not closed');
    return inner;
  }

  function parseChain(is: 'and' | 'or', parseNext: () => Expression, continues: () => boolean): Expression {
    const first = parseNext();
    const operands = [first];
    while (continues()) {
      checkLimit('operators', ++operators);
      operands.push(parseNext());
    }
    return operands.length > 1 ? { is, operands } : first;
  }

  function parseOr(level: number): Expression {
    const continuesAnd = (): boolean => take('and') || ['term', 'not', '('].includes(tokens[position]?.is ?? '');
    const parseAnd = (): Expression => parseChain('and', () => parseOperand(level), continuesAnd);
    return parseChain('or', parseAnd, () => take('or'));
  }

  const expression = parseOr(0);
  if (position < tokens.length) throw invalid('query', 'a closing parenthesis has no opening one');
  return expression;
}
