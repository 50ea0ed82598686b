// Respells a file so that the grammar reads it rightly. Alone, it takes `@Table("a") class A` for an expression,
// `load<A>(id)` for two comparisons, and a function called `open` or `get` for a keyword. No position moves.
import { type Token, tokensOf } from './tokens.js';

/** Text that is taken out, to be parsed by itself. */
export interface Lifted {
  kind: 'annotation' | 'type_arguments' | 'context' | 'delegate';
  start: number;
  end: number;
}

export interface Masked {
  /** The file without its comments and without what is lifted. */
  code: string;
  /** What the grammar is to read. */
  masked: string;
  lifted: Lifted[];
  /** Each `$name` in a string, which the grammar takes for text. */
  variables: Token[];
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const KEYWORDS = setOf(`as class do else for fun if in interface is object package return super this throw try typealias
  val var when while by catch finally constructor import init where`);
const MODIFIERS = setOf(`abstract actual annotation companion const data enum expect external final infix inline inner
  internal lateinit open operator override private protected public sealed suspend tailrec value`);
/** These stand before a parameter or a type. */
const NAME_MODIFIERS = setOf('crossinline noinline out reified vararg');
const DECLARES = setOf('class interface object fun val var typealias constructor');
const IN_TYPE = setOf(', . ? * ( ) -> : &');
const VISIBILITY = setOf('private protected internal public');

const GETTER = /get\s*\(\s*\)\s*[:={]/y;
const SETTER = /set\s*\(\s*(@\S+\s+)*\w+\s*(:[^={}]*)?\)\s*[={]/y;
const CLASS_HEAD = /\bclass\s+\w+\s*(<[^(){}]*>)?\s+((private|protected|internal|public|actual)\s+)*constructor\b/g;
const MAX_TYPE_TOKENS = 200;

interface Masking {
  text: string;
  /** Without comments. */
  tokens: Token[];
  code: string[];
  masked: string[];
  lifted: Lifted[];
}

const touches = (before: Token | undefined, after: Token | undefined): boolean =>
  before !== undefined && before.end === after?.start;

function isSameLine({ text }: Masking, before: Token | undefined, after: Token | undefined): boolean {
  return before !== undefined && after !== undefined && !text.slice(before.end, after.start).includes('\n');
}

function blank({ code, masked }: Masking, start: number, end: number): void {
  for (let at = start; at < end; at++) if (code[at] !== '\n') code[at] = masked[at] = ' ';
}

function closingParenthesis(tokens: readonly Token[], open: number): number {
  for (let at = open, depth = 0; at < tokens.length; at++) {
    const { kind, text } = tokens[at] as Token;
    if (kind === 'mark' && text === '(') depth++;
    else if (kind === 'mark' && text === ')' && --depth === 0) return at;
  }
  return open - 1;
}

/** The `>` that closes a list of types. Undefined where the `<` is a comparison. */
function closingAngle(tokens: readonly Token[], open: number): number | undefined {
  let [angles, parentheses] = [0, 0];
  for (let at = open; at < Math.min(tokens.length, open + MAX_TYPE_TOKENS); at++) {
    const { kind, text } = tokens[at] as Token;
    if (text === '<') angles++;
    else if (text === '>') {
      if (--angles === 0) return parentheses === 0 ? at : undefined;
    } else if (kind !== 'word' && !IN_TYPE.has(text)) return undefined;
    parentheses += text === '(' ? 1 : text === ')' ? -1 : 0;
    if (parentheses < 0 || (text === '&' && tokens[at + 1]?.text === '&')) return undefined;
  }
  return undefined;
}

/** The last token of an annotation: `@field:a.B<C>(d)`, or `@[A B]`. */
function endOfAnnotation(tokens: readonly Token[], start: number): number {
  let at = start + 1;
  if (tokens[at + 1]?.text === ':' && touches(tokens[at], tokens[at + 1])) at += 2;
  if (tokens[at]?.text === '[')
    return Math.max(
      at,
      tokens.findIndex(({ text }, index) => index > at && text === ']'),
    );
  while (tokens[at + 1]?.text === '.' && touches(tokens[at], tokens[at + 1])) at += 2;
  if (tokens[at + 1]?.text === '<' && touches(tokens[at], tokens[at + 1])) at = closingAngle(tokens, at + 1) ?? at;
  return tokens[at + 1]?.text === '(' && touches(tokens[at], tokens[at + 1]) ? closingParenthesis(tokens, at + 1) : at;
}

function isInClassHead(tokens: readonly Token[], start: number): boolean {
  for (let at = start - 1, depth = 0; at >= 0 && depth >= 0; at--) {
    const { text } = tokens[at] as Token;
    depth += text === ')' ? 1 : text === '(' ? -1 : 0;
    if (depth === 0 && /^(class|object|va[lr]|fun|[{}])$/.test(text)) return text === 'class' || text === 'object';
  }
  return false;
}

/** The last token of `by inner` in `class A : B by inner { … }`, where the grammar takes the body for a lambda. */
function endOfDelegate(masking: Masking, start: number): number | undefined {
  const { tokens } = masking;
  for (let at = start + 2, depth = tokens[start + 1]?.text === '(' ? 1 : 0; at < tokens.length && depth >= 0; at++) {
    const { kind, text } = tokens[at] as Token;
    if (depth === 0 && kind === 'mark' && text === '{') return at - 1;
    const isNewStatement = !isSameLine(masking, tokens[at - 1], tokens[at]) && text !== '.';
    if (depth === 0 && (isNewStatement || /^([,:;}]|where)$/.test(text))) return undefined;
    if (kind === 'mark') depth += text === '(' ? 1 : text === ')' ? -1 : 0;
  }
  return undefined;
}

/** What starts at this token and has to be lifted, with its last token. */
function liftedAt(masking: Masking, at: number): [Lifted['kind'], number] | undefined {
  const { tokens } = masking;
  const [before, token, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  const followsWord = before?.kind === 'word' && touches(before, token);
  if (token.text === '@' && !followsWord && touches(token, next) && !(before?.text === '>' && touches(before, token)))
    return ['annotation', endOfAnnotation(tokens, at)];
  if (token.kind === 'word' && token.text === 'by' && isInClassHead(tokens, at)) {
    const last = endOfDelegate(masking, at);
    return last === undefined ? undefined : ['delegate', last];
  }
  if (token.text === 'context' && next?.text === '(' && !isSameLine(masking, before, token)) {
    const last = closingParenthesis(tokens, at + 1);
    const { text = '' } = tokens[last + 1] ?? {};
    return tokens[at + 3]?.text === ':' && (DECLARES.has(text) || MODIFIERS.has(text) || text === '@')
      ? ['context', last]
      : undefined;
  }
  if (token.text !== '<' || !followsWord || KEYWORDS.has(before.text) || DECLARES.has(tokens[at - 2]?.text ?? ''))
    return undefined;
  const last = closingAngle(tokens, at);
  return last && /^([({]|::)$/.test(tokens[last + 1]?.text ?? '') ? ['type_arguments', last] : undefined;
}

function isAccessor(masking: Masking, at: number): boolean {
  const { tokens, text } = masking;
  const [before, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token || (token.text !== 'get' && token.text !== 'set') || /^(\.|::|fun|=)$/.test(before?.text ?? ''))
    return false;
  const pattern = token.text === 'get' ? GETTER : SETTER;
  pattern.lastIndex = token.start;
  const isMarked = VISIBILITY.has(before?.text ?? '') || tokens[at - 2]?.text === '@';
  return pattern.test(text) || (isMarked && (!isSameLine(masking, token, next) || /^[;}]$/.test(next?.text ?? '')));
}

function isKeyword(masking: Masking, at: number): boolean {
  const { tokens } = masking;
  const [before, token, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  const { text } = token;
  if (before?.text === '.' && tokens[at - 2]?.text !== '.') return false;
  if (/^(by|where|catch|finally|constructor|import|init)$/.test(text)) return !/^[.,:=)?]$/.test(next?.text ?? '');
  if (KEYWORDS.has(text) || isAccessor(masking, at)) return true;
  if (!next || !(MODIFIERS.has(text) || NAME_MODIFIERS.has(text))) return false;
  const isInLine = isSameLine(masking, token, next);
  if (NAME_MODIFIERS.has(text))
    return isInLine && (next.kind === 'word' ? !/^(as|in|is|else|to)$/.test(next.text) : next.text === '@');
  if (text === 'suspend' && isInLine && (next.kind === 'word' || next.text === '(')) return true;
  // `value` or `data` may end the line above a declaration.
  if (!isInLine && isSameLine(masking, before, token) && before?.kind !== 'word') return false;
  if (!isInLine && !VISIBILITY.has(text) && !/^(override|abstract|suspend|inline)$/.test(text)) return false;
  if (DECLARES.has(next.text) || next.text === '@' || next.text === 'vararg') return true;
  return next.kind === 'word' && !KEYWORDS.has(next.text) && isKeyword(masking, at + 1);
}

function maskWord(masking: Masking, at: number): void {
  const { tokens, masked } = masking;
  const [before, token] = [tokens[at - 1], tokens[at] as Token];
  // The guard in `is Cat if hungry ->` becomes one more condition.
  const endsCondition = tokens[at - 2]?.text !== '@' && /^[\p{Lu}\d"'?]|^(null|true|false)$/u.test(before?.text ?? '');
  if (token.text === 'if' && endsCondition && isSameLine(masking, before, token))
    masked.splice(token.start, 2, ',', ' ');
  else if (!isKeyword(masking, at)) masked.fill('z', token.start, token.end);
}

function maskToken(masking: Masking, at: number, isInString: boolean): void {
  const { tokens, masked } = masking;
  const { kind, text, start, end } = tokens[at] as Token;
  if (kind === 'word') maskWord(masking, at);
  else if (kind === 'content' || kind === 'variable') masked.fill('z', start, end);
  else if (kind === 'quote') masked.fill('z', start, end)[isInString ? end - 1 : start] = '"';
  // The grammar wants a line's end after a class's last member, and knows neither `<A,>` nor `[]`.
  else if (text === '}' && masked[start - 1] === ' ') masked[start - 1] = '\n';
  else if (text === ',' && tokens[at + 1]?.text === '>') masked[start] = ' ';
  else if (text === '[' && tokens[at + 1]?.text === ']') masked.fill('z', start, (tokens[at + 1] as Token).end);
}

export function mask(text: string): Masked {
  const all = tokensOf(text);
  const tokens = all.filter(({ kind }) => kind !== 'comment');
  const masking: Masking = { text, tokens, code: text.split(''), masked: text.split(''), lifted: [] };
  const variables: Token[] = [];
  for (const { kind, start, end } of all) if (kind === 'comment') blank(masking, start, end);
  masking.text = masking.code.join('');
  /** Whether each string or brace that is open is a string. */
  const open: boolean[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const [kind, last = at] = open.at(-1) ? [] : (liftedAt(masking, at) ?? []);
    const end = tokens[last]?.end ?? text.length;
    if (kind) {
      masking.lifted.push({ kind, start: token.start, end });
      blank(masking, token.start, end);
      masking.masked.fill(' ', token.start, end);
      at = last;
      continue;
    }
    const isInString = open.at(-1) === true;
    maskToken(masking, at, isInString);
    if (token.kind === 'variable') variables.push(token);
    else if (token.kind === 'quote') isInString ? open.pop() : open.push(true);
    else if (token.kind === 'mark' && token.text.endsWith('{')) open.push(false);
    else if (token.kind === 'mark' && token.text === '}') open.pop();
  }
  const masked = masking.masked.join('').replace(CLASS_HEAD, (head) => head.replace(/\s/g, ' '));
  return { code: masking.code.join(''), masked, lifted: masking.lifted, variables };
}
