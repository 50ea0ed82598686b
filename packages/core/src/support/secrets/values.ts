// Whether a value, found where a secret could stand, is one.

/**
 * How much a value must look like a secret. The less its place says, the more it takes.
 * - `any`: anything but a placeholder, as after `DB_PASSWORD=`.
 * - `mixed`: not a word either, as after "the password is": `hunter2!` is, and `hashed` is not.
 * - `random`: long and made by a machine, as after `key:`.
 */
export type Bar = 'any' | 'mixed' | 'random';

const BARS: readonly Bar[] = ['any', 'mixed', 'random'];

export const stricter = (a: Bar, b: Bar): Bar => (BARS.indexOf(a) > BARS.indexOf(b) ? a : b);

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`, 'i');

/** Says where the secret is kept, or stands where it would be. */
const STAND_INS = [
  /^\\?\$(?:[{(]|(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d)(?:$|[-.:/[]))/, // $TOKEN, ${TOKEN}, $(cat token)
  /^[<[{]{1,2}#?[\w .,:/|'"-]*(?:$|[>\]}]+(?:$|[\s:/(]))/, // <token>, [redacted], {password}, a link
  /^(?:\{[{%]|<[%?]|[#%]\{|%\(|%[a-z]$|%\w+%|@\w+@$|__\w+__$)/i, // other templates: {{ token }}, %TOKEN%
  /^(?:[:@][a-z_]+$|!(?:env|ref|secret|vault))/i, // a bound parameter, or a YAML tag
  /^(?:process\.env|import\.meta|os\.(?:environ|getenv)|(?:env|secrets|vars?|config|settings)[.[(:])/i,
  /^(?:op|vault|arn|ssm|file|classpath):|^ENC[[(]|^https?:\/\//, // an entry in a vault, or an address
  /^(?:~|\.{1,2})?\/[a-z._-]+(?:\/|$)/, // a path
  /\.(?:pem|key|json|txt|ya?ml|env|[jt]sx?|py|go|rs|java|rb|php|md|html)(?:[:#]\w+)?$/, // a file
  /\$\{|=(?:%[a-z]|\$\d)$/, // a template, a format string, or SQL
  /^[A-Z]{2,}\d?(?:_[A-Z]+\d?)+$/, // another variable's name
  /^(?:\W+|x+)$|\*{3}|x{5}|•|\.{3}|…/i, // blanked out
  /(?:^|[_ -])(?:your|example|placeholder|redacted|dummy|fake|sample|replace|insert|generate)(?:$|[_ -])|[_ -]here$|^your[a-z]+$/i,
  oneOf('change[_-]?me pass(?:word|wd|phrase)? pwd secret token (?:api|secret)?[_-]?key value foo bar test todo tbd'),
];

/** What follows `password:` in a type, a schema or a sentence. */
const ORDINARY_WORD = oneOf(`
  string str text bytes bool boolean number int integer object array varchar any unknown void never function async await
  null nil none undefined true false yes no on off empty blank unset default auto same required optional mandatory
  include omit same-origin bearer basic opaque missing invalid incorrect wrong hidden forgotten private public
  read write always unchanged n/a plaintext bcrypt scrypt argon vault keychain environment stdin prompt
  the and for with from that this when then not only but can may must will has was are see ask use via
  flag flags option options argument parameter switch instead takes works field auth reset authentication
`);

/** Has digits, and is still a word: an algorithm, a size, a version or a date. */
const TECHNICAL_WORD = oneOf(String.raw`
  (?:(?:hmac|pbkdf2?|aes|sha|md|rsa|[hrep]s|ed|x|utf|base|argon|blake|chacha|oauth|iso|rfc|uuid|u?int|float|crc|pkcs|ipv|tls|v)[#_.-]?v?\d{1,5}(?:id|url|[a-z])?[_/-]?){1,3}(?:-[a-z]+)*
  \d{1,4}[+-]?(?:ms|[smhdk]|sec|min|hour|day|bit|byte|char|character|digit|word)s?(?:-[a-z]+)*
  v?\d+(?:[.:-]\d+)+ [a-z]+\(\d+\) (?:new|old)?_?(?:pass(?:word)?|token|secret|key)_?\d
`);

const isStandIn = (value: string): boolean => STAND_INS.some((shape) => shape.test(value));

/** Whether a run of letters could be an English word. */
export const canBeSaid = (word: string): boolean =>
  /[aeiouy]/i.test(word) && !/[^aeiouy]{4}|q(?![ul])|j[^aeiou]/i.test(word);

/** A machine's string keeps switching between letters and digits, or between cases, and little of it is words. */
function isScrambled(value: string): boolean {
  const switches = value.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
  const inWords = (value.match(/[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{5,}/g) ?? []).filter(canBeSaid).join('').length;
  return switches >= Math.max(3, value.length / 8) && inWords < value.length / 2;
}

export const isRandom = (value: string): boolean => value.length >= 16 && !/\s/.test(value) && isScrambled(value);

function isMixed(value: string): boolean {
  if (value.length < 6 || /\s/.test(value)) return false;
  return (
    isScrambled(value) || (/\p{L}/u.test(value) && /\d|[^&*][!@#$%^&*~]./.test(value)) || /^\p{Lu}.{6,}!$/u.test(value)
  );
}

export function clears(value: string, bar: Bar): boolean {
  if (value.length < 4 || isStandIn(value) || ORDINARY_WORD.test(value) || TECHNICAL_WORD.test(value)) return false;
  return bar === 'any' || (bar === 'mixed' ? isMixed(value) : isRandom(value));
}
