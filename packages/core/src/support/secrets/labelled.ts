// Secrets that are known by the name before them: in settings, code, commands, Markdown and sentences.
import type { Finding } from './finding.js';
import { barOfName, HINT, isVariableName, wordsOf } from './names.js';
import { type Bar, canBeSaid, clears, isRandom, stricter } from './values.js';

interface Value {
  text: string;
  start: number;
  isQuoted: boolean;
  /** A little of what comes after it. */
  after: string;
}

/** A name, and what joins it to its value. */
interface Label {
  name: string;
  joint: string;
  /** A little of what comes before the name. */
  before: string;
}

interface Form {
  /** Matches from the end of the name to the start of the value. */
  joint: RegExp;
  /** What this form asks of a value, whatever the name. Undefined where the form does not apply. */
  bar(value: Value, label: Label): Bar | undefined;
}

const NAME = /[A-Za-z_][\w.-]*/g;
const MAX_NAME_LENGTH = 100;
const CONTEXT = 40;
const MAX_VALUE_LENGTH = 300;

const QUOTED = /[bru@]?(["'`“‘])(?:\1\1)?((?:(?!\1)[^\n”’]){1,300})/y;
/** A `;` or an `&` ends a value where another setting follows, as in a connection string or an address. */
const BARE = /(?:(?!;[\w ]{1,30}=|&\w{1,30}=|<\/)[^\s"'`]){1,300}/y;
const REST_OF_WORD = /[^\s"'`]*/y;

/** Closes a quoted, emphasised or indexed name, and passes a remark: `"password"]`, `**Password** (staging)`. */
const CLOSE = String.raw`(?:\\?["'\x60*\]]){0,4}(?: \([\w ]{1,30}\)\*{0,2})?`;
const GAP = String.raw`[ \t]{0,40}`;
/** As in `apiKey: string =` and `var apiKey string =`. */
const TYPE = String.raw`(?:(?: ?: ?&?(?:'static )?[\w.]{1,20}\??| string)(?= ?=))?`;
/** As in "the password for the staging database is". */
const OF_WHAT = String.raw`(?: (?:for|of|to|on|in|at)(?: [^\s:]{1,40}){1,5}?)?`;

const joint = (source: string): RegExp => new RegExp(source, 'iy');

/** The quote is the end of a JSON string, or of a shell's. */
const endsLine = ({ after }: Value): boolean => /^[ \t]*(?:$|[\r\n"'`#])/.test(after);

/** `getPassword()`, `env['X']`, `Secret<T>` and `&Options{`. */
const CALL = /^[&*!(]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!?[([]|\{\}?,?$|<[A-Za-z])/;
/** `this.password` and `Config::TOKEN`. */
const MEMBER = /^[&*]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)+!?$/;

/** A generated password may have a bracket or a dot in it too. */
const isCode = (text: string): boolean =>
  (CALL.test(text) || MEMBER.test(text)) && !/[#%@^~]|[)\]]\w/.test(text) && !isRandom(text);

/** Such as `newPassword`, `raw_token` and `SecretStr`: another variable, or a type. */
function isIdentifier(text: string): boolean {
  if (!/^[&*]?[A-Za-z_]+\d?$/.test(text) || /^[a-z]+$/.test(text)) return false;
  const inWords = wordsOf(text).filter((word) => word.length > 2 && canBeSaid(word));
  return HINT.test(text) || inWords.join('').length > text.length * 0.6;
}

/** `RESET_PASSWORD = 'reset-password'` names a thing, and `"password": "Your password"` labels one. */
function repeatsName(text: string, name: string): boolean {
  const [own, given] = [wordsOf(name), wordsOf(text)];
  if (text.includes(' ')) return /^\p{Lu}|[.:?]$/u.test(text) || given.some((word) => own.includes(word));
  if (/\d/.test(text)) return false;
  return given.every((word) => own.includes(word)) || (own.length > 1 && own.every((word) => given.includes(word)));
}

function assignedBar(value: Value, { name, joint, before }: Label): Bar | undefined {
  if (value.isQuoted) return 'any';
  if (joint.includes('==')) return undefined;
  // Where a variable is set, or in an address or a connection string, a bare word is no variable's name.
  if (joint === '=' && (isVariableName(name) || /[;?&-]$|\w=[^\s,]+ $/.test(before))) return 'any';
  if (isIdentifier(value.text)) return /\d/.test(value.text) && !HINT.test(value.text) ? 'mixed' : undefined;
  // A line of a settings file ends with its value. A sentence and a line of code go on.
  return endsLine(value) && !/^[a-z]+(?:ed|ing)$/.test(value.text) ? 'any' : 'mixed';
}

const quotedOrMixed = ({ isQuoted, text }: Value): Bar => (isQuoted && /^[a-z -]+$|^\d+$/.test(text) ? 'any' : 'mixed');

const FORMS: Form[] = [
  // DB_PASS=x   password: x   "password": "x"   'password' => 'x'   **Password:** x
  {
    joint: joint(`${CLOSE}${TYPE}${GAP}(?:=>|[:?]=|={1,3}|:(?!:)|：)(?:[*_]{1,2}(?= ))?${GAP}`),
    bar: assignedBar,
  },
  // --password x
  {
    joint: joint(String.raw`[ \t]{1,4}(?!-)`),
    bar(value, { before }) {
      if (!/(?:^|[\s"'`])--?$/.test(before)) return undefined;
      return value.isQuoted || /^(?: \S+)? *(?:$|[\r\n"'`\\|&-])/.test(value.after) ? 'any' : 'mixed';
    },
  },
  // <password>x</password>   key="password" value="x"   name: DB_PASSWORD, and below it value: x
  { joint: joint(String.raw`>(?=[^<\s]{1,300}</)|["']?,?\s{1,40}["']?value["']? ?[:=] ?`), bar: () => 'any' },
  // setPassword("x")
  {
    joint: joint(String.raw`\((?=["'])`),
    bar: (value, { name }) => (/(?:^|\.)(?:set|with)/.test(name) ? quotedOrMixed(value) : 'mixed'),
  },
  // define('DB_PASSWORD', 'x'). In a list of names, the next name is not mixed.
  {
    joint: joint(`["'], ?(?=["'])`),
    bar: (_value, { before }) => (/(?:define|put|setProperty)\(["']$/.test(before) ? 'any' : 'mixed'),
  },
  // | Password | x |
  { joint: joint(String.raw`${CLOSE}${GAP}\|${GAP}(?=[^|\s]{1,300}${GAP}\|)`), bar: () => 'mixed' },
  // The password for staging is x   password changed to x   password -> x
  {
    joint: joint(
      `${CLOSE}${OF_WHAT}(?::|(?: (?:is|are|was|has been|now|still|just|currently|set|reset|changed|rotated|to|=|-|–|—|->|→)){1,4}:?) {1,4}`,
    ),
    bar: (value) => (/^\d{6,}$/.test(value.text) ? 'any' : quotedOrMixed(value)),
  },
  // with password x   ENV DB_PASS x   Password: and x alone on the next line
  {
    joint: joint(String.raw`${CLOSE}(?:[ \t]{1,4}|:\*{0,2}(?: [|>]-?)?\r?\n${GAP}(?=\S{1,300}[ \t]{0,4}(?:$|[\r\n])))`),
    bar: () => 'mixed',
  },
];

function valueAt(text: string, at: number): Value | undefined {
  const found = (value: string, start: number, isQuoted: boolean): Value => {
    const end = start + value.length;
    return { text: value, start, isQuoted, after: text.slice(end, end + CONTEXT) };
  };
  QUOTED.lastIndex = at;
  const quoted = QUOTED.exec(text)?.[2];
  if (quoted) {
    // A quote before a comma or a brace closes the string that held the name: `{"text":"Ask for the password:"}`.
    const isClosing = /^(?:[,}\])]+$|[}\])]*,\s|\s|\+ ?[a-z]+\b)/.test(quoted);
    return isClosing ? undefined : found(quoted, QUOTED.lastIndex - quoted.length, true);
  }
  BARE.lastIndex = at;
  const word = BARE.exec(text)?.[0] ?? '';
  const emphasis = /^\*{1,2}(?=[^*]+\*)/.exec(word)?.[0].length ?? 0;
  const bare = word.slice(emphasis).replace(emphasis ? /\*{1,2}\W{0,3}$/ : /[.,;:)\]}|\\]{1,4}$/, '');
  return bare && !isCode(word) && !isCode(bare) ? found(bare, at + emphasis, false) : undefined;
}

function endOf(text: string, { text: value, start }: Value): number {
  REST_OF_WORD.lastIndex = start + value.length;
  const isCut = value.length > MAX_VALUE_LENGTH - 10;
  return start + value.length + (isCut ? (REST_OF_WORD.exec(text)?.[0].length ?? 0) : 0);
}

function secretAfter(text: string, name: string, at: number): Value | undefined {
  const before = text.slice(Math.max(0, at - CONTEXT), at);
  // "API key" is one name, and "second pass" is no password.
  const nameBar = barOfName(/^(?:key|pass)$/i.test(name) ? `${/\w{1,20} $/.exec(before)?.[0] ?? ''}${name}` : name);
  if (!nameBar) return undefined;
  for (const form of FORMS) {
    form.joint.lastIndex = at + name.length;
    const joint = form.joint.exec(text)?.[0];
    const value = joint === undefined ? undefined : valueAt(text, form.joint.lastIndex);
    if (joint === undefined || !value || (value.isQuoted && repeatsName(value.text, name))) continue;
    const formBar = form.bar(value, { name, joint, before });
    if (formBar && clears(value.text, stricter(nameBar, formBar))) return value;
  }
  return undefined;
}

export function* labelledSecrets(text: string): Generator<Finding> {
  if (!HINT.test(text)) return;
  let end = 0;
  for (const { 0: name, index } of text.matchAll(NAME)) {
    if (index < end || name.length > MAX_NAME_LENGTH || name.endsWith('.') || !HINT.test(name)) continue;
    const value = secretAfter(text, name, index);
    if (!value) continue;
    end = endOf(text, value);
    yield { start: value.start, end, looksLike: 'a password or key' };
  }
}
