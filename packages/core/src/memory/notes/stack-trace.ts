import { type Frame, nodeFrame, pathOf, pythonFrame, withoutColours } from '../../support/stack-frames.js';
import { sha256 } from '../records/hash.js';

export type { Frame };

export interface StackTrace {
  language?: 'javascript' | 'typescript' | 'python';
  /** Innermost first, without the frames of the runtime and of dependencies. */
  frames: Frame[];
}

const MAX_LINE_LENGTH = 2000;
const MAX_KEY_LENGTH = 2000;

const NOT_OURS =
  /^(?:node:|internal\/|<|eval at )|(?:^|\/)(?:node_modules|site-packages|dist-packages|lib\/python[\d.]+)\//;

export const isOurs = ({ path }: Frame): boolean => !NOT_OURS.test(path);

/** A program's output as trimmed lines, without colours. */
export function linesOf(output: string): string[] {
  return withoutColours(output)
    .split(/[\r\n]+/)
    .filter((line) => line.length <= MAX_LINE_LENGTH)
    .map((line) => line.trim());
}

/** Reads the frames of a Node or Python trace, and passes over every other line. */
export function parseStackTrace(trace: string): StackTrace {
  const lines = linesOf(trace);
  const python = lines.flatMap((line) => pythonFrame(line) ?? []);
  if (python.length > 0) return { language: 'python', frames: python.filter(isOurs).reverse() };
  const node = lines
    .flatMap((line) => nodeFrame(line) ?? [])
    .filter(({ path }) => /^node:|\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(path));
  const language = node.some(({ path }) => /\.[cm]?tsx?$/.test(path)) ? 'typescript' : 'javascript';
  return node.length > 0 ? { language, frames: node.filter(isOurs) } : { frames: [] };
}

/** A message without what differs between two runs: ids, addresses, numbers and folders. Status codes stay. */
export function normaliseMessage(message: string): string {
  return message
    .slice(0, MAX_KEY_LENGTH)
    .replace(/(?<![\w.])(?:[A-Za-z]:)?(?:[\\/][^\s\\/'"]+){1,40}[\\/]/g, '')
    .replace(/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '#')
    .replace(/\b(status(?: code)?|http|code|errno|error)[ :=]{1,3}(\d{1,3})\b|\w+/gi, (word, label) => {
      if (label || !/\d/.test(word)) return word;
      // A name such as utf8, item2 or TS2345 is not an id.
      return /^[A-Za-z]+\d{1,2}[A-Za-z]*$|^[A-Z]{1,4}\d{3,5}$/.test(word) && !/^[\da-f]{6,}$/.test(word) ? word : '#';
    })
    .replace(/#(?:[-.:,]#)+/g, '#')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same for two reports of one error: its type, its normalised message and where it was thrown. */
export function recurrenceKey(type: string, message: string, trace: StackTrace, file = ''): string {
  const [frame] = trace.frames;
  const fileName = (frame?.path ?? pathOf(file.trim())).split('/').at(-1) ?? '';
  const place = [fileName.replace(/\.\w+$/, ''), frame?.name?.split('.').at(-1) ?? ''];
  return sha256(JSON.stringify([type.trim(), normaliseMessage(message), ...place])).slice(0, 24);
}
