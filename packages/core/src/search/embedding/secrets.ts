// Hides what looks like a credential before text leaves the process. Every repeat is bounded or cannot backtrack.

const MASK = '[secret]';

const WHOLE_MATCHES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END[^\n]*|$)/g,
  /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|(?:gh[pousr]|github_pat|npm|hf|whsec|[sr]k_(?:live|test))_\w{10,}|(?:glpat|xox[a-z]|sk)-[\w-]{12,}|AIza[\w-]{30,})/g,
  /\beyJ[\w-]{8,}(?:\.[\w-]+){0,2}/g,
  /(?<=\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,60}[\d=])[\w.~+/=-]{8,}/g,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
];

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|private|auth|signing|encryption)[_ -]?key)\w{0,20}["']?`;
const QUOTED_VALUE = new RegExp(
  String.raw`(${SECRET_NAME}(?:\s{0,3}:\s{0,3}&?\w{1,12})?\s{0,20}(?::=|=>|[:=]{1,3})\s{0,20}(["'\x60]))(?:(?!\2)[^\n]){4,}`,
  'gi',
);
/** Without quotes a value may be code, so it must hold a digit or end a line of a settings file. */
const BARE_VALUE = new RegExp(
  String.raw`(${SECRET_NAME}(?: ?[:=] ?| is ))(?:(?=[^\s"'(]{0,100}\d)[^\s"'(),;]{6,}|[^\s"'(),;.{[]{6,200}$)`,
  'gim',
);
const LONG_WORD = /[A-Za-z\d+/_=-]{32,}/g;

/** Keys switch between letters and digits far more often than names and paths do. */
const looksRandom = (word: string): boolean => (word.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3;

export function maskSecrets(text: string): string {
  return WHOLE_MATCHES.reduce((masked, shape) => masked.replace(shape, MASK), text)
    .replace(QUOTED_VALUE, `$1${MASK}`)
    .replace(BARE_VALUE, `$1${MASK}`)
    .replace(LONG_WORD, (word) => (looksRandom(word) ? MASK : word));
}
