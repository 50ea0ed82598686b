import type ignore from 'ignore';
import type { Ignore } from 'ignore';
import { lazyModule } from '../support/lazy.js';

const loadIgnore = lazyModule<typeof ignore>('ignore');

/** Rules in the syntax of `.gitignore`. */
export function ignoreRules(rules: string | readonly string[]): Ignore {
  return loadIgnore()({ ignorecase: false, allowRelativePaths: true }).add(rules);
}

export function patternMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const rules = ignoreRules(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/')));
  return (path) => rules.ignores(path);
}

const NEVER_ENTERED = /(^|\/)(node_modules|\.git|\.cograph(-memory)?|\.contextgraph|__pycache__|site-packages)(\/|$)/;
const SECRET_FILE =
  /(^|\/)(\.env(\.[^/]*|rc)?|\.dev\.vars|\.npmrc|\.netrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)(_\w+)?|credentials|(credentials|secrets?|service[-_]?account[^/]*)\.(json|ya?ml|toml))$|\.(env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)$/i;

/** Dependencies, tool state and secrets stay out whatever any setting says. */
export function isNeverIndexed(path: string): boolean {
  return NEVER_ENTERED.test(path) || SECRET_FILE.test(path);
}

/** A config may be read from `node_modules`, where a tsconfig can extend one, but never from a secret. */
export function mayBeReadAsConfig(path: string): boolean {
  return !isNeverIndexed(path.replaceAll('node_modules/', ''));
}

export function isNeverEntered(folder: string): boolean {
  return NEVER_ENTERED.test(folder);
}
