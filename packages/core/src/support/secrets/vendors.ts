// Vendors' tokens, by secretlint's recommended rules. They are run directly, because secretlint's own runner is
// asynchronous and made for files, and we have thousands of short texts and callers that cannot wait.
import { requireModule } from '../lazy.js';
import type { Finding } from './finding.js';

/** The part of secretlint's interface for rules that these rules use. */
interface Scanner {
  file?(source: { content: string }): void;
}
interface RuleContext {
  createTranslator(): () => undefined;
  report(problem: { range: [number, number] }): void;
}
interface Preset {
  rules: { meta: { id: string }; create(context: RuleContext, options: object): Scanner }[];
}

const PRESET = '@secretlint/secretlint-rule-preset-recommend';

/**
 * The first would let a `secretlint-disable` in the text switch the check off. The others mask a whole address, where
 * our own rule masks only its password.
 */
const LEFT_OUT = /-(?:filter-comments|basicauth|database-connection-string)$/;

/** No vendor's token is shorter, and most prose has no such word, so most texts need not even load the rules. */
const LONG_WORD = /[\w+/=.-]{20}/;

let preset: Preset | undefined;
let scan: ((text: string) => Finding[]) | undefined;

// The preset is an ES module, which Node 22 can `require` only from 22.12 on. Until then it must be imported ahead of
// its use. If that fails, the `require` below fails too and names the cause, so no text goes unchecked.
if (!process.features.require_module && !process.versions.bun) {
  void Promise.allSettled([import(PRESET)]).then(([loaded]) => {
    if (loaded.status === 'fulfilled') preset = loaded.value;
  });
}

function createScan({ rules }: Preset): (text: string) => Finding[] {
  let found: Finding[] = [];
  const context: RuleContext = {
    createTranslator: () => () => undefined,
    report: ({ range: [start, end] }) => void found.push({ start, end, looksLike: 'an access token' }),
  };
  const scanners = rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => rule.create(context, {}));
  return (content) => {
    found = [];
    for (const scanner of scanners) scanner.file?.({ content });
    return found;
  };
}

export function vendorSecrets(text: string): Finding[] {
  if (!LONG_WORD.test(text)) return [];
  scan ??= createScan(preset ?? requireModule(PRESET));
  return scan(text);
}
