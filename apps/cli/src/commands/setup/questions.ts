import { CographError } from '@cograph/core';

export interface Choice<T> {
  value: T;
  label: string;
  suggested: boolean;
}

export interface Questions {
  confirm(message: string, suggested: boolean): Promise<boolean>;
  choose<T>(message: string, choices: Choice<T>[]): Promise<T[]>;
}

/** What `--yes` answers. */
export const SUGGESTED: Questions = {
  confirm: async (_message, suggested) => suggested,
  choose: async (_message, choices) => choices.filter(({ suggested }) => suggested).map(({ value }) => value),
};

export async function askOnTerminal(): Promise<Questions> {
  if (!process.stdin.isTTY) {
    throw new CographError(
      'INVALID_INPUT',
      'setup asks questions, and this is not a terminal. Add --yes to take its suggestions.',
    );
  }
  const prompts = await import('@clack/prompts');
  const output = process.stderr;
  const cancelled = (): never => {
    throw new CographError('ABORTED', 'Setup was cancelled. It is safe to run again.');
  };
  return {
    async confirm(message, suggested) {
      const answer = await prompts.confirm({ message, initialValue: suggested, output });
      return typeof answer === 'boolean' ? answer : cancelled();
    },
    async choose(message, choices) {
      const options = choices.map(({ label }, value) => ({ label, value }));
      const initialValues = choices.flatMap(({ suggested }, at) => (suggested ? [at] : []));
      const answer = await prompts.multiselect({ message, options, initialValues, required: false, output });
      return Array.isArray(answer)
        ? choices.filter((_choice, at) => answer.includes(at)).map(({ value }) => value)
        : cancelled();
    },
  };
}
