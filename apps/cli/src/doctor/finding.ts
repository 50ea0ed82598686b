export interface Finding {
  check: string;
  /** A `warning` works but is probably not what was meant. A `problem` does not work. */
  level: 'ok' | 'warning' | 'problem';
  detail: string;
  /** What to do, where the detail does not already say. */
  fix?: string;
}

export type Verdict = Omit<Finding, 'check'>;

export const ok = (detail: string): Verdict => ({ level: 'ok', detail });
export const warning = (detail: string, fix: string): Verdict => ({ level: 'warning', detail, fix });
export const problem = (detail: string, fix?: string): Verdict => ({ level: 'problem', detail, fix });

/** Runs one check. An error is its finding, so that the others still run. */
export async function examine(check: string, judge: () => Verdict | Promise<Verdict>, fix?: string): Promise<Finding> {
  try {
    return { check, ...(await judge()) };
  } catch (error) {
    return { check, ...problem(error instanceof Error ? error.message : String(error), fix) };
  }
}
