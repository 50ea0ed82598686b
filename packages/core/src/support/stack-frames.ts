// One line of a stack trace, as each runtime prints it.

export interface Frame {
  /** With `/`, and as absolute as the trace had it. */
  path: string;
  line: number;
  /** The function, as the runtime names it. */
  name?: string;
}

const PYTHON_FRAME = /^File "([^"]+)", line (\d+)(?:, in (\S+))?/;
const NODE_FRAME = /^(?:at|❯) (.+?):(\d+)(?::\d+)?\)?(?: \{)?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with an escape character
const COLOUR_CODE = /\x1b\[[\d;]*[mK]/g;

export const withoutColours = (output: string): string => output.replace(COLOUR_CODE, '');

export function pathOf(location: string): string {
  const path = location.replaceAll('\\', '/');
  if (!path.startsWith('file://')) return path.replace(/^(?:webpack(?:-internal)?:\/\/.*?\/)?\.\//, '');
  const unescaped = path.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  return unescaped.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '').replace(/\?.*/, '');
}

export function nodeFrame(text: string): Frame | undefined {
  const [, head, line] = NODE_FRAME.exec(text) ?? [];
  if (!head) return undefined;
  const call = head.replace(/^(?:async |new )+/, '');
  // V8 puts the place in brackets after a name; test runners leave the brackets out.
  const split =
    text.includes(' (') && /\)(?: \{)?$/.test(text)
      ? call.indexOf(' (')
      : text.startsWith('❯')
        ? call.indexOf(' ')
        : -1;
  const name = call.slice(0, Math.max(split, 0)).replace(/ \[as .*|^(?:Object|Module|exports|module\.exports)\./g, '');
  const path = pathOf(split < 0 ? call : call.slice(split + 1).replace(/^\(/, ''));
  return { path, line: Number(line), ...(name && !name.includes('<') && { name }) };
}

export function pythonFrame(text: string): Frame | undefined {
  const [, path, line, name] = PYTHON_FRAME.exec(text) ?? [];
  return path ? { path: pathOf(path), line: Number(line), ...(name && !name.includes('<') && { name }) } : undefined;
}
