import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT_INSTRUCTIONS, LEAN_AGENT_INSTRUCTIONS } from '@cograph/tools/text';
import { lineEndingOf, throughLinks } from '../text-file.js';
import { changeFile, type FileChange } from './config-file.js';
import type { Editor } from './editors.js';
import { servesLean } from './entries.js';
import { registeredTargets } from './registration.js';

const START = '<!-- cograph:start -->';
const END = '<!-- cograph:end -->';
const RULE_HEADER = '---\ntrigger: always_on\n---\n';

/** The snippet names tools, so it follows the entries: it is the lean one where those that exist are all lean. */
export function instructionsFor(editors: Editor[], root: string): string {
  const targets = registeredTargets(editors, root);
  return targets.length > 0 && targets.every(servesLean) ? LEAN_AGENT_INSTRUCTIONS : AGENT_INSTRUCTIONS;
}

function withSnippet(text: string, snippet: string): string {
  const newline = lineEndingOf(text);
  const block = `${START}\n${snippet}\n${END}`.replaceAll('\n', newline);
  const start = text.indexOf(START);
  const end = text.indexOf(END, start);
  if (start >= 0 && end < 0) throw new Error(`it has ${START} without ${END}`);
  if (start >= 0) return text.slice(0, start) + block + text.slice(end + END.length);
  const gap = text === '' ? '' : text.endsWith('\n') ? newline : newline + newline;
  return text + gap + block + newline;
}

/** Adds the snippet to the files that these editors read, or brings it up to date there. */
export function addInstructions(editors: Editor[], root: string, dryRun = false): FileChange[] {
  const names = new Set(editors.flatMap(({ instructions }) => instructions ?? []));
  const snippet = instructionsFor(editors, root);
  const changes: FileChange[] = [];
  const has = (name: string): boolean => existsSync(join(root, name));

  if (names.delete('CLAUDE.md')) {
    const own = ['CLAUDE.md', '.claude/CLAUDE.md'].find(has);
    const shares = own
      ? /^@(\.\.?\/)?AGENTS\.md\s*$/m.test(readFileSync(join(root, own), 'utf8'))
      : has('AGENTS.md') || names.has('AGENTS.md');
    names.add(shares ? 'AGENTS.md' : (own ?? 'CLAUDE.md'));
    // A CLAUDE.md hides AGENTS.md unless it imports it, and older versions read nothing else.
    if (shares && !own) changes.push(changeFile(join(root, 'CLAUDE.md'), dryRun, () => '@AGENTS.md\n'));
  }
  if (has('AGENTS.override.md') && editors.some(({ id }) => id === 'codex')) names.add('AGENTS.override.md');

  for (const path of new Set([...names].map((name) => throughLinks(join(root, name))))) {
    const header = path.endsWith(join('rules', 'cograph.md')) ? RULE_HEADER : '';
    changes.push(changeFile(path, dryRun, ({ exists, text }) => withSnippet(exists ? text : header, snippet)));
  }
  return changes;
}
