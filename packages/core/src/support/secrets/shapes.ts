// Secrets that are known by their own shape, or by a fixed place in an address, a header or a command.
import type { Finding } from './finding.js';
import { type Bar, clears, isRandom } from './values.js';

interface Shape {
  looksLike: string;
  /** The secret is the first group that matched, or else the whole match. */
  pattern: RegExp;
  /** Without it, every match is a secret. */
  accepts?: (value: string) => boolean;
}

const bar = (height: Bar) => (value: string) => clears(value.slice(0, 300), height);

/** A shell's word, quoted or not. */
const ARGUMENT = String.raw`(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([^\s"'\x60]{1,200}))`;
/** The rest of one command, which may go on in a line that is indented or starts with a flag. */
const SAME_COMMAND = String.raw`\b(?:[^\n|;\x60]|\n(?=[ \t-])){0,300}?\s`;

const inCommand = (programs: string, flag: string, height: Bar = 'any'): Shape => ({
  looksLike: 'a password in a command',
  pattern: new RegExp(String.raw`\b(?:${programs})${SAME_COMMAND}${flag}`, 'dg'),
  accepts: bar(height),
});

/** `Basic` is followed by `user:password` in base 64, which may have no digit. */
const isBasicCredential = (value: string): boolean =>
  /^[ -9;-~]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1'));

const isGenerated = (value: string): boolean =>
  isRandom(value) &&
  [/\d/, /[g-z]/, /[A-Z][^A-Z]*[A-Z]/].every((kind) => kind.test(value)) &&
  !/^sha\d+-|^\/|\/[a-z_-]{3,}\//.test(value);

const SHAPES: Shape[] = [
  {
    looksLike: 'a private key',
    pattern:
      /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[\s\S]*?(?:-----END [A-Z\d ]{0,40}-{0,5}|$)|PuTTY-User-Key-File-\d:[\s\S]*|AGE-SECRET-KEY-1\w{20,}/dg,
  },
  {
    // Secretlint wants each token's exact length, and lacks some vendors. A token that was cut short still tells much.
    looksLike: 'an access token',
    pattern:
      /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|(?:gh[pousr]|github_pat)_\w{20,}|(?:npm|hf)_[A-Za-z\d]{30,}|(?:whsec|[sr]k_(?:live|test))_\w{10,}|(?:glpat|xox[a-z])-[\w-]{10,}|AIza[\w-]{30,}|sk-(?=[\w-]{0,60}\d)[\w-]{16,}|(?:do[opr]_v1_|key-|SK)[a-f\d]{32,}|(?:bot)?\d{8,10}:AA[\w-]{30,})/dg,
    accepts: (value) => !/x{8}|your|_here/i.test(value),
  },
  { looksLike: 'a signed token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*){0,3}/dg },
  {
    looksLike: 'a password in an address',
    // The password runs to the last `@`. Digits and then a slash are a port, as in `localhost:5173/@vite/client`.
    pattern: /:\/\/[^\s:/"'`]{0,100}:(?!\d{1,5}[/?#,)])([^\s"'`]{1,200})@(?=[\w[$<{])/dg,
    accepts: (value) => clears(value.padEnd(4, '_'), 'any') && !/^pass$/i.test(value),
  },
  { looksLike: 'a password in an address', pattern: /:\/\/([\w-]{16,200})(?::[\w-]{0,20})?@/dg, accepts: isRandom },
  {
    // Go's MySQL driver, Oracle, and a line of .pgpass.
    looksLike: 'a password in an address',
    pattern:
      /\w:([^\s:"'`]{1,100})@(?:tcp|unix)\(|(?:jdbc:oracle:\w{1,10}:|sqlplus )\w{1,60}\/([^\s"'`]{1,100})@|\w:5432:[\w*-]{1,60}:[\w-]{1,60}:([^\s"'`]{1,100})/dg,
    accepts: bar('any'),
  },
  {
    looksLike: "a webhook's address",
    pattern:
      /(?:\bhooks\.[a-z.]{1,30}\/\w{1,20}|\.webhook\.office\.com|:\/\/[^\s/]{1,100}(?:\/[\w-]{1,30}){0,4}?\/(?:web)?hooks?|\bhc-ping\.com)\/([\w@/-]{16,400})/dg,
    // Zapier's addresses end in a code that is too short to look random.
    accepts: (path) => path.split('/').some(isRandom) || /^catch\/\d+\/\w/.test(path),
  },
  {
    looksLike: 'a credential in a header',
    pattern:
      /\bAuthorization["'`*\]]{0,3}(?: ?(?::|=>?|,) ?\*{0,2}| ) ?["'`]?(?:[A-Za-z-]{3,20} )?([\w.~+/=:-]{6,})/dgi,
    accepts: (value) => bar('mixed')(value) || isBasicCredential(value),
  },
  {
    looksLike: 'a credential in a header',
    pattern: /\b(?:Bearer|Basic) ([\w.~+/=-]{8,})/dg,
    accepts: (value) => (value.length >= 12 && bar('mixed')(value)) || isBasicCredential(value),
  },
  {
    looksLike: 'a credential in a header',
    pattern: /(?:\bCookie["'`*]{0,2} ?:\*{0,2}|--cookie| -b) ?["'`]?([\w.-]{1,60}=[^\n"'`]{1,2000})/dgi,
    accepts: (cookies) => [...cookies.matchAll(/=([^\s;]{8,300})/g)].some(([, value = '']) => clears(value, 'mixed')),
  },
  inCommand(
    'curl|wget|https?(?= )|xh',
    String.raw`(?:-[a-zA-Z]{0,4}[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =])["']?[^\s:"']{0,100}:([^\s"'\x60]{1,200})`,
  ),
  inCommand('curl', String.raw`(?:-u ?|--user[ =])["']?([^\s:"']{16,200}):`, 'random'),
  inCommand(String.raw`mysql\w{0,10}|mariadb[\w-]{0,10}|7z|unrar`, `-p${ARGUMENT}`),
  inCommand('mysql|mariadb', `-p ${ARGUMENT}`, 'mixed'),
  inCommand(
    String.raw`mongo\w{0,10}|(?:docker|podman|az|oc|cf|registry) login|cqlsh|cypher-shell`,
    `-p[ =]?${ARGUMENT}`,
  ),
  inCommand('sshpass(?= -p)', `-p ?${ARGUMENT}`),
  inCommand('(?:redis|valkey)-cli', `-a ${ARGUMENT}`),
  inCommand(String.raw`sqlcmd|bcp|zip|unzip|mosquitto_\w{3}|ipmitool`, `-P ?${ARGUMENT}`),
  inCommand(String.raw`ldap\w{3,10}`, `-w ${ARGUMENT}`),
  inCommand('smbclient', String.raw`-U ["']?[^\s%]{1,100}%([^\s"']{1,200})`),
  inCommand('ConvertTo-SecureString', `${ARGUMENT}(?= -AsPlainText)`),
  inCommand('net use', String.raw`/user:\S{1,100} ${ARGUMENT}`, 'mixed'),
  inCommand('openssl', `pass:${ARGUMENT}`),
  inCommand('htpasswd', String.raw`-\w{0,4}b\w{0,4}(?: \S{1,200}){1,2} ${ARGUMENT}`, 'mixed'),
  {
    // Elsewhere -p is a port or a folder, unless a user is named just before it.
    looksLike: 'a password in a command',
    pattern: new RegExp(String.raw`\s(?:-[uU]|--user(?:name)?)[ =]?[^\s:]{1,100} -[pP] ?${ARGUMENT}`, 'dg'),
    accepts: (value) => bar('mixed')(value) && !/^[\d.:]+(?:\/\w+)?$/.test(value),
  },
  {
    looksLike: 'a password in a command',
    pattern: new RegExp(
      String.raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY ${ARGUMENT}|\b(?:WITH|LOGIN|ENCRYPTED) PASSWORD '([^'\n]{1,200})'|\b(?:requirepass|masterauth) ${ARGUMENT}(?=$|[\r\n"'\x60])|\bmachine \S{1,100}\s{1,10}login \S{1,100}\s{1,10}password ${ARGUMENT}|\becho ${ARGUMENT} ?\|[^\n|]{0,200}(?:--password-stdin|sudo -S|chpasswd)`,
      'dg',
    ),
    accepts: bar('any'),
  },
  {
    // login: admin / x   auth=("admin", "x")
    looksLike: 'a password or key',
    pattern:
      /\b(?:log ?in|sign in|credentials?|creds|account|user\/pass(?:word)?)\b[^\n/]{0,40}?[\w`](?: \/ `?|(?<= `?admin| `?root)[:/])([^\s"'`,]{6,100})|auth ?(?:= ?)?\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]{1,100})/dgi,
    accepts: bar('mixed'),
  },
  {
    // use x as the password   AUTH x   getConnection(url, "app", "x")
    looksLike: 'a password or key',
    pattern:
      /(?<![^\s"'`])([^\s"'`]{6,100})["'`]? (?:as|is) (?:the|its|our|my) (?:[\w-]{1,20} )?password\b(?! [a-z]{4})|\bAUTH ([^\s"'`]{6,100})|(?:Credentials?|getConnection|[Aa]uth|login)\([^()\n]{1,200}, ?["']([^"'\n]{1,100})["']\)/dg,
    accepts: bar('mixed'),
  },
  {
    // With no name and no prefix. A hash or an id is hexadecimal, and so has only one case.
    looksLike: 'a generated key',
    pattern: /(?<![\w+/=-]|base64,|:\/\/[^\s"'`]{0,200})[\w+/-]{32,}={0,2}/dg,
    accepts: isGenerated,
  },
];

export function* shapedSecrets(text: string): Generator<Finding> {
  for (const { looksLike, pattern, accepts } of SHAPES) {
    // `matchAll` copies its pattern, which costs more than the search itself in a short text.
    if (text.search(pattern) < 0) continue;
    for (const { indices = [] } of text.matchAll(pattern)) {
      const [start, end] = indices.slice(1).find(Boolean) ?? indices[0] ?? [0, 0];
      if (!accepts || accepts(text.slice(start, end))) yield { start, end, looksLike };
    }
  }
}
