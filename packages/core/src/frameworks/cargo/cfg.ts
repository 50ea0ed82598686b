// `#[cfg(…)]` as a condition, and the features that meet it on this system.

import { type Condition, flagsToMeet } from '../source-text/conditions.js';
import { is, splitAt, type Token } from '../source-text/tokens.js';

const FEATURE = 'feature=';
const SYSTEMS: Record<string, string> = { win32: 'windows', darwin: 'macos', sunos: 'solaris' };
const PROCESSORS: Record<string, string> = {
  x64: 'x86_64',
  arm64: 'aarch64',
  ia32: 'x86',
  ppc64: 'powerpc64',
  loong64: 'loongarch64',
};
/** Set by other tools than `cargo test`, unless its flags say so. */
const OF_OTHER_TOOLS = /^(doc|doctest|docsrs|miri|loom|fuzzing|kani)$/;

export const featureFlag = (name: string): string => FEATURE + name;

function predicateOf([name, second, value]: Token[]): Condition {
  if (!is(second, '(')) return value ? `${name?.text}=${value.text}` : (name?.text ?? '');
  const parts = splitAt(second?.parts ?? [], ',').map(predicateOf);
  return is(name, 'any') ? { any: parts } : is(name, 'not') ? { not: { all: parts } } : { all: parts };
}

/** Of the brackets of attributes. */
export const conditionsOf = (attributes: readonly Token[]): Condition[] =>
  attributes.filter(({ parts }) => is(parts[0], 'cfg')).map(({ parts }) => predicateOf(parts));

function stateOf(flag: string): boolean | undefined {
  const { platform, arch, env } = process;
  const family = platform === 'win32' ? 'windows' : 'unix';
  const [key = '', value] = flag.split('=');
  if (key === 'test') return true;
  if (OF_OTHER_TOOLS.test(key)) return env.RUSTFLAGS?.includes(key) ?? false;
  if (env.CARGO_BUILD_TARGET) return undefined;
  if (key === 'unix' || key === 'windows' || key === 'target_family') return (value ?? key) === family;
  if (key === 'target_os') return value === (SYSTEMS[platform] ?? platform);
  return key === 'target_arch' ? value === (PROCESSORS[arch] ?? arch) : undefined;
}

/** Undefined if no features will do. What a build script may set is taken to be as the condition needs it. */
export function featuresToMeet(condition: Condition, defaults: ReadonlySet<string>): string[] | undefined {
  const isDefault = (flag: string): boolean => flag.startsWith(FEATURE) && defaults.has(flag.slice(FEATURE.length));
  return flagsToMeet(condition, (flag) => isDefault(flag) || stateOf(flag))
    ?.filter((flag) => flag.startsWith(FEATURE))
    .map((flag) => flag.slice(FEATURE.length));
}
