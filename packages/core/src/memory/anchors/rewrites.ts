// What a diff and an earlier text say about a symbol. It works on words, so it needs no parser and serves every language.

const TOKEN = /[\p{L}\p{N}_$]+|[^\s,;'"]/gu;
const WORD = /^[\p{L}_$]/u;
const COMMENT = /^\s*(?:\/\/|\/?\*|#\s)/;
const LISTING = /^\s*(?:(?:import|from|use)\b|export\s*[{*]|module\.exports|[\w$]+,?\s*$)/;

/** Lines that were replaced together. */
export interface Hunk {
  /** The file's name before. */
  path: string;
  removed: string[];
  added: string[];
}

export function tokensOf(text: string): string[] {
  return text.split('\n').flatMap((line) => (COMMENT.test(line) ? [] : (line.match(TOKEN) ?? [])));
}

/** Reads `git diff -U0 --no-prefix`. */
export function hunksOf(diff: string): Hunk[] {
  return diff.split(/^diff --git /m).flatMap((file) => {
    const [head = '', ...bodies] = file.split(/^@@ .*$/m);
    const path = /^--- (.+?)\t?$/m.exec(head)?.[1] ?? '';
    const marked = (body: string, mark: string): string[] =>
      body.split('\n').flatMap((line) => (line.startsWith(mark) ? [line.slice(1)] : []));
    return bodies.map((body) => ({ path, removed: marked(body, '-'), added: marked(body, '+') }));
  });
}

export const mentions = (text: string, name: string): boolean => text.includes(name) && tokensOf(text).includes(name);

/** The word that stands where `name` did, if the lines are otherwise the same. */
function replacementIn(before: string[], after: string[], name: string): string | undefined {
  const word = after[before.indexOf(name)] ?? name;
  if (before.length !== after.length || word === name || !WORD.test(word)) return undefined;
  return before.every((token, index) => after[index] === (token === name ? word : token)) ? word : undefined;
}

/** The names that took the place of `name` where it was used. `home` is the file that declared it. */
export function replacementsOf(hunks: Hunk[], home: string, name: string): string[] {
  const uses = new Map<string, number>();
  for (const { path, removed, added } of hunks) {
    const lines = removed.filter((line) => mentions(line, name) && !LISTING.test(line)).map(tokensOf);
    const others = lines.length > 0 ? added.map(tokensOf) : [];
    for (const line of lines) {
      for (const word of new Set(others.flatMap((other) => replacementIn(line, other, name) ?? []))) {
        // A single replaced line in the symbol's own file may be just the new declaration, so it takes two there.
        uses.set(word, (uses.get(word) ?? 0) + (path === home ? 0.5 : 1));
      }
    }
  }
  return [...uses].flatMap(([word, count]) => (count >= 1 ? [word] : []));
}

const pairsOf = (tokens: string[], name: string): string[] =>
  tokens.map((token) => (token === name ? '' : token)).map((token, index, all) => `${all[index - 1]} ${token}`);

function sharedShare(wanted: string[], offered: string[]): number {
  const left = new Map<string, number>();
  for (const pair of offered) left.set(pair, (left.get(pair) ?? 0) + 1);
  const shared = wanted.filter((pair) => {
    const count = left.get(pair) ?? 0;
    left.set(pair, count - 1);
    return count > 0;
  });
  return shared.length / wanted.length;
}

/** From 0 to 1: how much of a symbol's `code` follows `earlierName` somewhere in an earlier text. */
export function likeness(code: string, name: string, earlier: string, earlierName: string): number {
  const [now, then] = [tokensOf(code), tokensOf(earlier)];
  if (!now.includes(name)) return 0;
  const wanted = pairsOf(now.slice(now.indexOf(name)), name);
  return then.reduce(
    (best, token, index) =>
      token === earlierName
        ? Math.max(best, sharedShare(wanted, pairsOf(then.slice(index, index + wanted.length), earlierName)))
        : best,
    0,
  );
}
