// The type checker's thread. It also resolves the imports, which would keep a server's own thread busy for seconds.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { parentPort, workerData } from 'node:worker_threads';
import { readConfigText } from '../../files/config-text.js';
import { PathIndex } from '../../files/path-index.js';
import { createCheckers } from '../../languages/typescript/checker/checkers.js';
import { type Question, type Reply, type Scripts, Shared } from '../../languages/typescript/checker/protocol.js';
import { RULES_KEY } from '../../languages/typescript/resolve/alias-rules.js';
import { createWorld } from '../../link/world.js';
import type { Workspace } from '../../model/language.js';

const { root, shared }: { root: string; shared: Int32Array } = workerData;
const isStopping = (): boolean => Atomics.load(shared, Shared.isStopping) === 1;
const checkers = createCheckers(root, isStopping, watchNative);
const reply = (message: Reply): void => parentPort?.postMessage(message);

/** The native checker's library does not hand out its process. It is the only one that this thread starts. */
let started: ChildProcess | undefined;
subscribe('child_process', (message) => {
  started = (message as { process: ChildProcess }).process;
});

function watchNative(): void {
  const id = started?.pid ?? 0;
  Atomics.store(shared, Shared.process, id);
  started?.once('exit', () => {
    if (Atomics.compareExchange(shared, Shared.process, id, 0) === id) checkers.forgetNative();
    if (isStopping()) process.exit();
  });
}

/** Resolving an import asks about paths and configs, and never about another file's code. */
const workspaceOf = ({ paths, aliasRules }: Scripts): Workspace =>
  createWorld({
    root,
    paths: new PathIndex(new Set(paths)),
    text: (path) => readConfigText(root, path),
    providers: (key) => (key === RULES_KEY ? aliasRules : []),
    languageOf: () => undefined,
    surface: () => undefined,
    definitions: () => [],
    drafts: () => [],
  });

parentPort?.on('message', async (question: Question) => {
  if (question.scripts) checkers.update(question.scripts.files, workspaceOf(question.scripts));
  const verdicts = await checkers.answer(question, (done) => reply({ done }));
  if (!isStopping()) reply({ verdicts });
});
