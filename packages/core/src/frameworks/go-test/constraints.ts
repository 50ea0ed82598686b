// Whether a Go file is built on this system, and with which tags.

import { nameOf } from '../../files/paths.js';
import { type Condition, flagsToMeet } from '../source-text/conditions.js';
import { is, splitAt, type Token, tokensOf } from '../source-text/tokens.js';

const UNIX = /^(aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|linux|netbsd|openbsd|solaris)$/;
const OTHER_SYSTEM = /^(js|nacl|plan9|wasip1|windows|zos)$/;
const ARCHITECTURE =
  /^(386|amd64(p32)?|arm(64)?(be)?|loong64|mips(64(p32)?)?(le)?|ppc(64(le)?)?|riscv(64)?|s390x?|sparc(64)?|wasm)$/;
/** Where Node's name for a system or a processor is not Go's. */
const GO_NAMES: Record<string, string> = {
  win32: 'windows',
  sunos: 'solaris',
  x64: 'amd64',
  ia32: '386',
  ppc64: 'ppc64le',
};
/** Tags that a flag of their own turns on. */
const INSTRUMENTS = /^(race|msan|asan)$/;

const isSystem = (tag: string): boolean => UNIX.test(tag) || OTHER_SYSTEM.test(tag);

function stateOf(tag: string): boolean | undefined {
  const { env, platform, arch } = process;
  const system = env.GOOS || (GO_NAMES[platform] ?? platform);
  if (isSystem(tag)) return tag === system;
  if (ARCHITECTURE.test(tag)) return tag === (env.GOARCH || (GO_NAMES[arch] ?? arch));
  if (tag === 'unix') return UNIX.test(system);
  if (tag === 'cgo') return env.CGO_ENABLED !== '0';
  if (/^(ignore|gccgo|tinygo)$/.test(tag)) return false;
  return tag === 'gc' ? true : undefined;
}

/** Only the toolchain knows these, so either state will do, and no flag is passed. */
const isOfToolchain = (tag: string): boolean => /^(go1|goexperiment|amd64|arm64)\./.test(tag);

function operandOf([first, ...rest]: Token[]): Condition {
  if (is(first, '!')) return { not: operandOf(rest) };
  return is(first, '(') ? expressionOf(first?.parts ?? []) : [first, ...rest].map((token) => token?.text).join('');
}

const expressionOf = (tokens: Token[]): Condition => ({
  any: splitAt(tokens, '|').map((run) => ({ all: splitAt(run, '&').map(operandOf) })),
});

function conditionsOfText(text: string): Condition[] {
  const [header = ''] = text.replace(/^\s*\/\*.*?\*\//gms, '').split(/^package\s/m, 1);
  const written = /^\/\/go:build[ \t]+(\S.*)/m.exec(header)?.[1];
  const older = [...header.matchAll(/^\/\/\s*\+build[ \t]+(\S.*)/gm)].map(([, line = '']) =>
    line.trim().replace(/\s+/g, '||').replaceAll(',', '&&'),
  );
  return (written ? [written] : older).map((line) => expressionOf(tokensOf(line, 'Go').parts));
}

/** `x_linux_arm64_test.go` is for that system and that processor. */
function conditionsOfName(path: string): Condition[] {
  const words = nameOf(path)
    .replace(/\..*/, '')
    .replace(/_test$/, '')
    .split('_')
    .slice(1);
  const [last = '', before = ''] = words.reverse();
  if (ARCHITECTURE.test(last)) return isSystem(before) ? [before, last] : [last];
  return isSystem(last) ? [last] : [];
}

/** The flags with which `go test` builds a file. Undefined if it never does here. */
export function buildFlags(path: string, text: string): string[] | undefined {
  const needed = flagsToMeet({ all: [...conditionsOfName(path), ...conditionsOfText(text)] }, stateOf);
  if (!needed) return undefined;
  const tags = needed.filter((tag) => !INSTRUMENTS.test(tag) && !isOfToolchain(tag));
  const instruments = needed.filter((tag) => INSTRUMENTS.test(tag)).map((tag) => `-${tag}`);
  return tags.length > 0 ? [...instruments, `-tags=${tags.join(',')}`] : instruments;
}
