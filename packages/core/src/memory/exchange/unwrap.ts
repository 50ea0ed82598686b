// A document that was copied from a chat or a wiki comes in a code fence, and one written by hand may begin with a
// comment. What surrounds it is replaced by empty lines, so that a problem is still named by its line in the file.

const LEADING_COMMENT = /\s*(?:\/\/.*|#.*|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->)/y;
const FENCE = /^ {0,3}(`{3,}|~{3,})([^`]*)$/;

const blanked = (text: string): string => text.replace(/[^\n]+/g, '');

export function withoutLeadingComments(text: string): string {
  let end = 0;
  LEADING_COMMENT.lastIndex = 0;
  while (LEADING_COMMENT.test(text)) end = LEADING_COMMENT.lastIndex;
  return blanked(text.slice(0, end)) + text.slice(end);
}

export interface FencedBlock {
  /** The line of its opening fence. */
  line: number;
  text: string;
}

/** The fenced blocks of a Markdown text, and what stands before the first. */
export function fencedBlocks(text: string): { before: string; blocks: FencedBlock[] } {
  const lines = text.split('\n');
  const blocks: FencedBlock[] = [];
  for (let at = 0; at < lines.length; at++) {
    const fence = FENCE.exec(lines[at] ?? '')?.[1];
    if (!fence) continue;
    const line = at + 1;
    do at++;
    while (at < lines.length && !lines[at]?.trim().startsWith(fence));
    blocks.push({ line, text: lines.slice(line, at).join('\n') });
  }
  return { before: lines.slice(0, blocks[0]?.line).join('\n'), blocks };
}
