// The code in a Markdown file: MDX's `import` and `export` paragraphs, and the scripts that Svelte and VitePress allow.
// No parser is needed to find it, so plain Markdown costs next to nothing.

export interface MarkdownCode {
  /** The file with all but its `import` and `export` paragraphs blanked, so that positions are unchanged. */
  statements: string;
  /** The rest, without front matter, examples and comments. */
  body: string;
  /** The file that Astro wraps the page in. */
  layout?: { specifier: string; position: number };
}

const FRONT_MATTER = /^---[ \t]*\n[\s\S]*?\n---[ \t]*(?=\n|$)/;
const LAYOUT = /^layout:[ \t]*["']?([.@~$][^\s"']*\.astro)/m;
/** It may stand in a list or a quote. After backticks there are no more of them on the line, or it is inline code. */
const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})(.*)/;
const STATEMENT =
  /^(import\s*(["'{*]|[\w$]+\s*(,|from\b)|type\s)|export\s+([{*]|(default|const|let|var|function|class|async)\b))/;
const SCRIPT_START = /^ {0,3}<script\b/;
const INLINE_CODE_OR_COMMENT = /(`+)(?:(?!\n\n)[\s\S])*?\1|<!--[\s\S]*?-->|\{\s*\/\*[\s\S]*?\*\/\s*\}/g;
const MAY_IMPORT = /\bimport\b|\brequire\b|\bexport\b|\bsrc=["']\./;

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

type Part = 'prose' | 'example' | 'statement' | 'script';

/** The file as runs of whole lines. */
function partsOf(text: string, isMdx: boolean): { part: Part; text: string }[] {
  const runs: { part: Part; text: string }[] = [];
  let open: Part = 'prose';
  let fence = '';
  let mayStart = true;
  for (const line of text.split(/(?<=\n)/)) {
    const [, marker = '', rest = ''] = FENCE.exec(line) ?? [];
    const isBlank = line.trim() === '';
    const closesFence = open === 'example' && marker.startsWith(fence) && rest.trim() === '';
    if (open === 'prose' && marker) [open, fence] = ['example', marker];
    else if (open === 'prose' && isMdx && mayStart && STATEMENT.test(line)) open = 'statement';
    else if (open === 'prose' && !isMdx && SCRIPT_START.test(line)) open = 'script';
    const last = runs.at(-1);
    const run = last?.part === open ? last : { part: open, text: '' };
    if (run !== last) runs.push(run);
    run.text += line;
    const endsStatement = open === 'statement' && isBlank && isBalanced(run.text);
    if (closesFence || endsStatement || (open === 'script' && line.includes('</script'))) open = 'prose';
    mayStart = isBlank || closesFence || line.startsWith('#');
  }
  return runs;
}

/** A statement goes on past a blank line while a bracket is open. */
function isBalanced(code: string): boolean {
  const bare = code.replace(/"[^"\n]*"|'[^'\n]*'/g, '');
  return bare.split(/[{([]/).length <= bare.split(/[})\]]/).length;
}

/** Undefined for a file that imports nothing, as nearly all Markdown does. */
export function codeOfMarkdown(path: string, text: string): MarkdownCode | undefined {
  const isMdx = /\.mdx$/i.test(path);
  const isPlain = !isMdx && !/\.svx$/i.test(path);
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const named = LAYOUT.exec(frontMatter);
  if (!named && !(isPlain ? text.includes('<script') : MAY_IMPORT.test(text))) return undefined;
  const runs = partsOf(blank(frontMatter) + text.slice(frontMatter.length), isMdx);
  const hasScript = runs.some((run) => run.part === 'script' && MAY_IMPORT.test(run.text));
  const bodyOf = (run: { part: Part; text: string }): string => {
    if (run.part === 'script') return run.text;
    if (run.part !== 'prose' || (isPlain && !hasScript)) return blank(run.text);
    // A script that does not start its line is an indented example.
    return run.text.replace(INLINE_CODE_OR_COMMENT, blank).replace(/<script\b.*/g, blank);
  };
  const code: MarkdownCode = {
    statements: runs.map((run) => (run.part === 'statement' ? run.text : blank(run.text))).join(''),
    body: runs.map(bodyOf).join(''),
    layout: named ? { specifier: named[1] ?? '', position: named.index } : undefined,
  };
  return named || hasScript || code.statements.trim() || /\bimport\s*[(.]|\brequire\s*[(.]/.test(code.body)
    ? code
    : undefined;
}
