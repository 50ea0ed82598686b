// Whether a version is in a range as npm writes one. Each ecosystem's own spelling is brought to that first.

const numbersOf = (version: string): number[] =>
  (/^v?(\d+(?:\.\d+)*)/.exec(version)?.[1]?.split('.') ?? []).map(Number);

function compare(a: readonly number[], b: readonly number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++)
    if ((a[at] ?? 0) !== (b[at] ?? 0)) return (a[at] ?? 0) - (b[at] ?? 0);
  return 0;
}

/** What marks a version as a pre-release, such as `-beta.1` or `rc1`. */
const suffixOf = (version: string): string => version.replace(/^v?\d+(\.\d+)*|\+.*/g, '');

function meets(version: string, condition: string): boolean {
  const [, operator = '', bound = ''] = /^([~^<>=!]*)(.*)$/.exec(condition) ?? [];
  const [has, wants] = [numbersOf(version), numbersOf(bound)];
  const order = compare(has, wants);
  const shares = (length: number): boolean => compare(has.slice(0, length), wants.slice(0, length)) === 0;
  const isPartial = /\.[*x]$/.test(bound) || (operator === '' && wants.length < 3);
  const isEqual = isPartial ? shares(wants.length) : order === 0 && suffixOf(version) === suffixOf(bound);
  if (wants.length === 0) return true;
  switch (operator) {
    case '^':
      return order >= 0 && shares(wants.findIndex((part) => part > 0) + 1 || wants.length);
    case '~':
      return order >= 0 && shares(Math.min(wants.length, 2));
    case '>':
      return order > 0;
    case '>=':
      return order >= 0;
    case '<':
      return order < 0;
    case '<=':
      return order <= 0;
    case '!=':
      return !isEqual;
    default:
      return isEqual;
  }
}

export function admits(range: string, version: string): boolean {
  return range.split('||').some((option) =>
    option
      .replace(/(\S+) - (\S+)/, '>=$1 <=$2')
      .replace(/([~^<>=])\s+/g, '$1')
      .split(/[\s,]+/)
      .every((condition) => meets(version, condition)),
  );
}
