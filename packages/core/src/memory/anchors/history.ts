// Anchors are followed inside a snapshot of the index, where nothing can wait for git, and only there does it turn out what
// git has to be asked. So a question ends the attempt, git answers it outside the snapshot, and the work starts again.
import { tryGit } from '../../support/git.js';

const TIME_LIMIT_MS = 20_000;

/** Git's output, or undefined if it failed: memory can always do without. */
export type AskGit = (args: string[], env?: NodeJS.ProcessEnv) => Promise<Buffer | undefined>;

/** What git has said in the course of one call. */
export interface History {
  /**
   * What `ask` finds out in the repository at `top`. `question` must name all that this depends on. The first call for a
   * question does not return, so the work must have written nothing that it cannot write again.
   */
  answer<T>(top: string, question: string, ask: (git: AskGit) => Promise<T>): T;
  /** The version of the index in which the work began. Answers may be out of date in any other. */
  version?: string;
}

class Unanswered extends Error {
  constructor(readonly findAnswer: () => Promise<void>) {
    super('Git has yet to be asked.');
  }
}

/** Runs `attempt` until git has answered all that it asks. Work that asks nothing, as most does, runs once. */
export async function withHistory<T>(
  { signal, warn }: { signal?: AbortSignal; warn(message: string): void },
  attempt: (history: History) => Promise<T>,
): Promise<T> {
  const answers = new Map<string, unknown>();
  let isObstructed = false;
  const gitIn =
    (top: string): AskGit =>
    async (args, env) => {
      if (isObstructed) return undefined;
      const { ok, stdout, obstacle } = await tryGit(top, args, { env, signal, timeLimitMs: TIME_LIMIT_MS });
      if (obstacle) {
        isObstructed = true;
        warn(`A memory whose code was renamed may be shown as missing. ${obstacle}`);
      }
      return ok ? stdout : undefined;
    };
  const history: History = {
    answer<Answer>(top: string, question: string, ask: (git: AskGit) => Promise<Answer>): Answer {
      if (answers.has(question)) return answers.get(question) as Answer;
      throw new Unanswered(async () => void answers.set(question, await ask(gitIn(top))));
    },
  };
  for (;;) {
    try {
      return await attempt(history);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      await error.findAnswer();
    }
  }
}
