// A compiler has no stack to print, but it names the file and the line of each error.
import { type Frame, pathOf } from '../../support/stack-frames.js';
import { isOurs, linesOf } from './stack-trace.js';

export interface CompilerError extends Frame {
  /** Such as `TS2345` or `E0308`. */
  code?: string;
}

interface Diagnostic extends CompilerError {
  text: string;
  isWarning: boolean;
}

const PATH = String.raw`(?<path>(?:[A-Za-z]:)?[^:]+?\.[A-Za-z][\w+]*)`;
const PLACES = [
  // gcc, clang, go and javac, `tsc --pretty` and Maven: `a.c:3:9: …`, `a.ts:3:9 - …`, `A.java:[3,9] …`
  new RegExp(String.raw`(?:^|: )${PATH}:\[?(?<line>\d+)(?:[:,]\d+)?(?::| -|\]|$)(?<text>.*)`),
  // tsc and Microsoft's compilers: `a.ts(3,9): …`
  new RegExp(String.raw`(?:^|: )${PATH}\((?<line>\d+)(?:,\d+)?\) ?:(?<text>.*)`),
];
const RUST_HEADING = /^(?:error|warning|note|help)(?:\[\w+\])?:/;
const MAVEN_LEVEL = /^\[(ERROR|WARNING)\] /;
const ASIDE = /^(?:note|help|required from)\b/;
const INCLUDED_FROM = /^(?:In file included )?from /;

function diagnosticsIn(output: string): Diagnostic[] {
  let heading = '';
  return linesOf(output).flatMap((whole) => {
    if (RUST_HEADING.test(whole)) heading = whole;
    if (INCLUDED_FROM.test(whole)) return [];
    const found = PLACES.map((place) => place.exec(whole.replace(MAVEN_LEVEL, '').replace(/^--> /, ''))?.groups).find(
      Boolean,
    );
    if (!found?.path) return [];
    // rustc says what is wrong on the line before it says where.
    const text = (whole.startsWith('--> ') ? heading : (found.text ?? '')).trim();
    if (ASIDE.test(text)) return [];
    const isWarning = text.startsWith('warning') || whole.startsWith('[WARNING]');
    const code = /^error ?\[?([A-Z]{1,3}\d{4})\b/.exec(text)?.[1];
    return [{ path: pathOf(found.path), line: Number(found.line), code, text, isWarning }];
  });
}

/** The errors in a compiler's output, those that say `message` first. Warnings count only where there is no error. */
export function compilerErrors(output: string, message: string): CompilerError[] {
  const all = diagnosticsIn(`${message}\n${output}`).filter(isOurs);
  const errors = all.some(({ isWarning }) => !isWarning) ? all.filter(({ isWarning }) => !isWarning) : all;
  const isMeant = ({ text }: Diagnostic): number => Number(text.includes(message.trim()));
  return errors.sort((a, b) => isMeant(b) - isMeant(a)).map(({ path, line, code }) => ({ path, line, code }));
}

const LANGUAGES: [RegExp, string][] = [
  [/\.[cm]?tsx?$/, 'typescript'],
  [/\.[cm]?jsx?$/, 'javascript'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
  [/\.kt$/, 'kotlin'],
  [/\.c$/, 'c'],
  [/\.(?:cc|cpp|cxx|hpp)$/, 'cpp'],
];

export const languageOfFrame = ({ path }: Frame): string | undefined =>
  LANGUAGES.find(([name]) => name.test(path))?.[1];
