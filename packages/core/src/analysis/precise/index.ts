// The precise pass: TypeScript's type checker settles the calls that syntax could not. Nothing of it is stored.
import type { CallOptions } from '../../api/types/calls.js';
import type { Caller, GraphExport } from '../../api/types/impact.js';
import type { ReadIndex, Snapshot } from '../../index/snapshot.js';
import { resolveTarget } from '../../index/targets.js';
import { createCheckerThread } from '../../languages/typescript/checker/thread.js';
import { CographError } from '../../support/errors.js';
import { scriptsOf, siteKey } from './questions.js';
import { callersInquiry, graphInquiry, type Inquiry } from './settle.js';

export interface PrecisePass {
  /** Settles the `possible` entries. Both answer from the index as it is when the checker is free. */
  callers(target: string, call: CallOptions): Promise<Caller[]>;
  graph(call: CallOptions): Promise<GraphExport>;
  close(): Promise<void>;
}

export function createPrecisePass(read: ReadIndex): PrecisePass {
  const thread = createCheckerThread();
  let last: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  async function run<Answer>(inquire: (snapshot: Snapshot) => Inquiry<Answer>, call: CallOptions): Promise<Answer> {
    const { question, settle, root, version } = await read((snapshot) => {
      const inquiry = inquire(snapshot);
      if (inquiry.question.sites.length > 0) inquiry.question.scripts = scriptsOf(snapshot);
      return { ...inquiry, root: snapshot.root, version: snapshot.version };
    }, call);
    if (isClosed) throw new CographError('ABORTED', 'The project was closed.');
    const verdicts = question.scripts ? await thread.ask(root, version, question, call) : [];
    const bySite = new Map(question.sites.map((site, at) => [siteKey(site), verdicts[at]]));
    return settle((site) => bySite.get(siteKey(site)));
  }

  /** The index is read only once the checker is free, so that a wait does not age the answer. */
  function inTurn<Answer>(inquire: (snapshot: Snapshot) => Inquiry<Answer>, call: CallOptions): Promise<Answer> {
    const start = (): Promise<Answer> => run(inquire, call);
    const answer = last.then(start, start);
    last = answer;
    return answer;
  }

  return {
    callers: (target, call) => inTurn((snapshot) => callersInquiry(snapshot, resolveTarget(snapshot, target)), call),
    graph: (call) => inTurn(graphInquiry, call),
    close() {
      isClosed = true;
      return thread.stop();
    },
  };
}
