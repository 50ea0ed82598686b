// Which of a project's files hold decisions or instructions, and which code their instructions are for.
import { folderOf, joinPath } from '../../files/paths.js';

export interface Format {
  kind: 'adr' | 'instructions';
  /** The folder that it speaks for, where its relative paths start. Empty for the root. */
  folder: string;
}

/** The files that a document's statements are about when they name none. */
export interface Scope {
  folder: string;
  /** From the root. Without any, all of `folder` is meant. */
  globs: string[];
}

const INSTRUCTION_FILES = [
  /(?:AGENTS?|CLAUDE|GEMINI|QWEN|WARP)(?:\.override|\.local)?\.md/,
  /\.(?:claude\/CLAUDE|gemini\/(?:GEMINI|styleguide)|junie\/guidelines|github\/copilot-instructions)\.md/,
  /\.(?:cursor|windsurf|cline|roo)rules|\.goosehints/,
  /\.(?:cursor|windsurf|claude|agents?|roo|continue|amazonq|augment|trae|kilocode)\/rules(?:-\w+)?\/.+\.(?:mdc?|txt)/,
  /\.(?:clinerules|kiro\/steering)\/.+\.(?:md|txt)|\.github\/instructions\/.+\.instructions\.md/,
];
const INSTRUCTIONS = new RegExp(`^(?:(.*?)/)??(?:${INSTRUCTION_FILES.map(({ source }) => source).join('|')})$`);
const ADR_FOLDER =
  /(?:^|\/)\.?(?:adrs?|decisions|decision[-_](?:records|log)|architectur(?:e|al)[-_]decisions?(?:[-_]records)?)\//i;
const ADR_NAME = /(?:^|\/)adr[-_]?\d+[^/]*$/i;
const PROSE = /\.(?:mdx?|markdown|rst|adoc)$/i;
const NO_DECISION = /(?:^|\/)(?:readme|_?index|toc|(?:adr|\d+|[-_.])*template)\.\w+$/i;
/** Documents here are test data, or speak of another project. */
const FOREIGN = /(?:^|\/)(?:_*fixtures_*|testdata|vendor|third[-_]party|\.\w+\/skills)\//;
const TEST_FOLDER = /(?:^|\/)(?:[\w-]+-)?_*tests?_*\//;
/** Every path of the project is put to this, so it rules most out at once. */
const MAY_BE_DOCUMENT = /(?:\.(?:md[cx]?|markdown|rst|adoc|txt)|rules|hints)$/i;

export function formatOf(path: string): Format | undefined {
  if (!MAY_BE_DOCUMENT.test(path) || FOREIGN.test(path)) return undefined;
  const instructions = INSTRUCTIONS.exec(path);
  if (instructions) return { kind: 'instructions', folder: instructions[1] ?? '' };
  if (!PROSE.test(path) || NO_DECISION.test(path) || TEST_FOLDER.test(path)) return undefined;
  const start = ADR_FOLDER.exec(path)?.index ?? (ADR_NAME.test(path) ? folderOf(path).length : undefined);
  if (start === undefined) return undefined;
  return { kind: 'adr', folder: path.slice(0, start).replace(/(?:^|\/)(?:docs?|documentation)(?:\/.*)?$/, '') };
}

/** These keep a name long after its code has gone. */
const RECORD_OF_THE_PAST = /\.(?:md[cx]?|markdown|rst|adoc)$|(?:^|\/)(?:migrations?|change(?:log|s\.)[^/]*)(?:\/|$)/i;

export const isLiveCode = (path: string): boolean => !RECORD_OF_THE_PAST.test(path) && !formatOf(path);

/**
 * A key's value in front matter, with the list below it. Cursor writes `globs: *.ts`, which no YAML parser takes.
 */
export function frontValue(front: readonly string[], key: RegExp): string {
  const at = front.findIndex((line) => /^\w[\w-]*\s*:/.test(line) && key.test(line.slice(0, line.indexOf(':')).trim()));
  if (at < 0) return '';
  const end = front.findIndex((line, index) => index > at && /^\w/.test(line));
  const [first = '', ...rest] = front.slice(at, end < 0 ? undefined : end);
  const values = [first.slice(first.indexOf(':') + 1), ...rest.map((line) => line.replace(/^\s*-\s/, ''))];
  return values
    .map((value) => value.replace(/(?:^|\s)#.*/, '').trim())
    .filter(Boolean)
    .join(',');
}

/** A glob that takes every file says no more about one than no glob does. */
const EVERYTHING = /^(?:\*\*\/)?\*{1,2}(?:\.\*)?$/;

export function scopeOf({ kind, folder }: Format, front: readonly string[]): Scope | undefined {
  if (kind === 'adr') return undefined;
  const listed = frontValue(front, /^(?:globs?|applyTo|paths|fileMatchPattern)$/).replace(/^\[(.*)\]$/, '$1');
  const written = (listed.replace(/["']/g, '').match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((glob) => glob.trim());
  const globs = written
    .filter((glob) => glob && glob !== 'null')
    .map((glob) => {
      const pattern = glob.replace(/^!?(?:\.?\/)?/, '').replace(/\/$/, '/**');
      return (glob.startsWith('!') ? '!' : '') + joinPath(folder, pattern.includes('/') ? pattern : `**/${pattern}`);
    });
  if (globs.length > 0 && !written.some((glob) => EVERYTHING.test(glob))) return { folder, globs };
  return folder ? { folder, globs: [] } : undefined;
}
