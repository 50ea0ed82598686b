// Fits results into a budget: the best come whole, weaker ones shrink, and the weakest go.
import type { Budget, Density, Detail, PackedResult, PackOptions } from '../api/types/packing.js';
import type { SearchResult } from '../api/types/search.js';
import { ANSWER_TOKENS, estimateTokens } from '../support/budget.js';

export const DENSITIES = ['minimal', 'sparse', 'balanced', 'detailed', 'thorough'] as const;

/** Each density's budget in tokens, and the score that earns a result its full text or an excerpt. */
const PLANS: Record<Density, { tokens: number; full: number; excerpt: number }> = {
  minimal: { tokens: 600, full: 0.85, excerpt: 0.6 },
  sparse: { tokens: 1200, full: 0.75, excerpt: 0.5 },
  balanced: { tokens: ANSWER_TOKENS, full: 0.65, excerpt: 0.4 },
  detailed: { tokens: 4000, full: 0.5, excerpt: 0.25 },
  thorough: { tokens: 8000, full: 0.3, excerpt: 0.1 },
};

const DETAILS = ['reference', 'signature', 'excerpt', 'full'] as const;

const MAX_SIGNATURE_LINES = 4;
const MAX_MEMBERS = 16;
const EXCERPT_MATCHES = 5;
/** The best result may take this much before the others get anything. */
const FIRST_SHARE = 0.6;

export const tokensAllowed = ({ density = 'balanced', tokenBudget }: Budget): number =>
  tokenBudget || PLANS[density].tokens;

/** A budget is a limit and no quota: a larger one is as generous as the density of its size, and weak results stay short. */
function planFor({ density = 'balanced', tokenBudget }: Budget): (typeof PLANS)[Density] {
  const affordable = DENSITIES.findLast((name) => PLANS[name].tokens <= (tokenBudget ?? 0)) ?? 'minimal';
  return PLANS[PLANS[affordable].tokens > PLANS[density].tokens ? affordable : density];
}

const range = (first: number, count: number): number[] => Array.from({ length: count }, (_, at) => first + at);

/** From the declaration, past any decorators, to where its body opens. */
function openingLines(texts: string[], startLine: number, signatureLine: number): number[] {
  const rest = texts.slice(signatureLine - startLine);
  const skipped = Math.max(
    0,
    rest.findIndex((text) => !/^\s*(@|#\[|[)}\]])/.test(text) && indentOf(text) <= indentOf(rest[0])),
  );
  const head = rest.slice(skipped, skipped + MAX_SIGNATURE_LINES);
  return range(signatureLine + skipped, head.findIndex((text) => !/[(,<]\s*$/.test(text)) + 1 || head.length);
}

/** Lines without a declaration show their best match, after their opening if that is a call, as a route's or a test's is. */
function signatureLines({ signatureLine, startLine, matchLines }: SearchResult, texts: string[]): number[] {
  if (signatureLine !== null) return openingLines(texts, startLine, signatureLine);
  const opening = /^\s*[\w.]+\(/.test(texts[0] ?? '') ? openingLines(texts, startLine, startLine) : [];
  return [...opening, matchLines[0] ?? startLine];
}

const indentOf = (text = ''): number => text.search(/\S|$/);

function atDetail(result: SearchResult, detail: Detail): PackedResult {
  const texts = result.text.split('\n');
  const all = range(result.startLine, texts.length);
  const shown = new Set(detail === 'reference' ? [] : signatureLines(result, texts));
  if (detail === 'excerpt') {
    const [best = result.startLine] = result.matchLines;
    for (const line of [best - 1, best + 1, ...result.matchLines.slice(0, EXCERPT_MATCHES)]) shown.add(line);
  }
  // A gap of one line takes as much room to mark as to show.
  const isShown = (line: number): boolean =>
    detail === 'full' || shown.has(line) || (shown.has(line - 1) && shown.has(line + 1));
  const lines = all.filter(isShown).map((line) => ({ line, text: texts[line - result.startLine] ?? '' }));
  const members = detail === 'full' ? result.members.slice(0, MAX_MEMBERS) : [];
  return { ...result, detail: lines.length === all.length ? 'full' : detail, lines: [...lines, ...members] };
}

const plainTokens = ({ id, lines }: PackedResult): number =>
  estimateTokens([id, ...lines.map(({ text }) => text)].join('\n'));

/** Results keep their order. The best one is always named, however small the budget. */
export function packResults(results: readonly SearchResult[], options: PackOptions = {}): PackedResult[] {
  const { reserved = 0, tokensOf = plainTokens } = options;
  const plan = planFor(options);
  let left = tokensAllowed(options) - reserved;
  const packed: PackedResult[] = [];
  const costs: number[] = [];

  /** Raises a result to the most detail that is wanted and affordable. False if it has no place at all. */
  function raise(at: number, wanted: Detail, allowance: number): boolean {
    const paid = costs[at] ?? 0;
    for (let level = DETAILS.indexOf(wanted); level >= 0; level--) {
      const candidate = atDetail(results[at] as SearchResult, DETAILS[level] as Detail);
      const cost = tokensOf(candidate);
      if (cost - paid > allowance && (at > 0 || level > 0)) continue;
      if (cost >= paid) [packed[at], costs[at], left] = [candidate, cost, left - cost + paid];
      break;
    }
    return at < packed.length;
  }

  const wantedFor = (at: number, { score }: SearchResult): Detail =>
    at === 0 || score >= plan.full ? 'full' : score >= plan.excerpt ? 'excerpt' : 'signature';
  if (results.length > 0) raise(0, 'full', left * FIRST_SHARE);
  for (let at = 1; at < results.length && raise(at, 'signature', left); ) at++;
  for (const [at, result] of packed.entries()) raise(at, wantedFor(at, result), left);
  return packed;
}
