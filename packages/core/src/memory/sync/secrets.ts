const SECRET_SHAPES: [string, RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/],
  [
    'an access token',
    /\b(?:(?:AKIA|ASIA)[A-Z\d]{16}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}|AIza[\w-]{30,}|npm_[A-Za-z\d]{30,}|hf_[A-Za-z\d]{30,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{16,}|sk-(?=[\w-]{0,60}\d)[\w-]{16,})/,
  ],
  ['a signed token', /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8}|\bBearer (?=[\w.~+/-]{0,60}\d)[\w.~+/-]{20}/],
  ['a password in an address', /:\/\/[^\s:/@]{0,100}:(?![$<{*]|pass(?:word)?@)[^\s/@]{3,200}@/],
  [
    'a password or key',
    /(?:password|passwd|pwd|secret|token|(?:api|access|private|secret)[_ -]?key)["']?(?: ?[:=] ?| is )["']?(?=[^\s"']{0,100}\d)(?=[^\s"']{0,100}[a-z])(?![$<{]|process\.|os\.)[^\s"'()]{8}/i,
  ],
];

/** What a text seems to hold, if it looks like a secret. */
export function secretIn(text: string): string | undefined {
  return SECRET_SHAPES.find(([, shape]) => shape.test(text))?.[0];
}
