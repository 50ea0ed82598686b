// The stack frames in a report, whatever runtime printed them.
import { type Frame, nodeFrame, pathOf, pythonFrame } from '../../support/stack-frames.js';

/** `at org.shop.Cart.total(Cart.java:12)`. The package gives the folders. */
const JVM_FRAME = /^at (?:[\w.@-]*\/)*((?:[\w$]+\.)*)[\w$]+\.([\w$<>]+)\((\w+\.\w+):(\d+)\)/;
/** `shop/cart.py:12: in total`, from pytest, and `File ~/shop/cart.py:12, in total` from IPython. */
const SHORT_PYTHON_FRAME = /^(?:File )?(\S+\.py):(\d+)(?:[:,] in ([\w.]+|<\w+>)|: ?\w*$)/;
/** `~/shop/cart.py in total(self)`, from older IPython and from Sentry. */
const LINELESS_PYTHON_FRAME = /^(?:File )?"?(\S+\.py)c?"? in (\w+|<\w+>)/;
/** `total@http://host/src/cart.ts:12:3`, from Firefox and Safari. */
const BROWSER_FRAME = /^([\w$./<]*)@(\S+?):(\d+):\d+$/;
const GO_FRAME = /^(\S+\.go):(\d+)(?: \+0x[\da-f]+)?$/;
/** Go and Rust name a frame's function on the line above its place. */
const GO_CALL = /^[\w./@-]+(?:\.\(\*?\w+\))?\.(\w+)\((?:\.{3}|[{}\da-fx?,. ]*)\)$/;
const RUST_CALL = /^\d+: +\S.*::(\w+)$/;
const RUST_PANIC = /^thread '.*' panicked at (?:'.*', )?(\S+\.rs):(\d+)/;

const frameAt = (path: string, line: string | undefined, name?: string): Frame => ({
  path: pathOf(path),
  line: Number(line ?? 0),
  ...(name && !name.includes('<') && { name }),
});

function otherFrame(text: string): Frame | undefined {
  const [, folders = '', method, file, jvmLine] = JVM_FRAME.exec(text) ?? [];
  if (file) return frameAt(folders.replaceAll('.', '/') + file, jvmLine, method);
  const [, name, url, browserLine] = BROWSER_FRAME.exec(text) ?? [];
  if (url) return frameAt(url, browserLine, name);
  const [, path, line] = GO_FRAME.exec(text) ?? RUST_PANIC.exec(text) ?? [];
  return path ? frameAt(path, line) : nodeFrame(text);
}

function anyPythonFrame(text: string): Frame | undefined {
  const [, path, line, name] = SHORT_PYTHON_FRAME.exec(text) ?? [];
  if (path) return frameAt(path, line, name);
  const [, file, caller] = LINELESS_PYTHON_FRAME.exec(text) ?? [];
  // A logger may put its own mark before each line.
  return file ? frameAt(file, undefined, caller) : pythonFrame(text.slice(Math.max(0, text.indexOf('File "'))));
}

/** Takes a trimmed line. */
export const frameIn = (text: string): Frame | undefined => anyPythonFrame(text) ?? otherFrame(text);

/** The function that a trimmed line names, if it is the first of a frame's two. */
export const callIn = (text: string): string | undefined => (GO_CALL.exec(text) ?? RUST_CALL.exec(text))?.[1];

/** Python alone prints the innermost frame last. */
export function innermostFirst(frames: readonly Frame[]): Frame[] {
  const isPython = ({ path }: Frame): boolean => path.endsWith('.py');
  return [...frames.filter(isPython).reverse(), ...frames.filter((frame) => !isPython(frame))];
}
