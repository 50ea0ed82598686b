// The type checker's thread. It also resolves the imports, which would keep a server's own thread busy for seconds.
import { parentPort, workerData } from 'node:worker_threads';
import { readConfigText } from '../../files/config-text.js';
import { createPrograms, type Programs } from '../../languages/typescript/checker/program.js';
import type { Question, Reply, Scripts } from '../../languages/typescript/checker/protocol.js';
import { verdictsOn } from '../../languages/typescript/checker/verdicts.js';
import { RULES_KEY } from '../../languages/typescript/resolve/alias-rules.js';
import { createWorld } from '../../link/world.js';
import type { Workspace } from '../../model/language.js';

const root: string = workerData.root;
const programsFor = createPrograms(root);
const reply = (message: Reply): void => parentPort?.postMessage(message);
let programs: Programs | undefined;

/** Resolving an import asks about paths and configs, and never about another file's code. */
const workspaceOf = ({ paths, aliasRules }: Scripts): Workspace =>
  createWorld({
    root,
    paths: new Set(paths),
    text: (path) => readConfigText(root, path),
    providers: (key) => (key === RULES_KEY ? aliasRules : []),
    languageOf: () => undefined,
    surface: () => undefined,
    definitions: () => [],
    drafts: () => [],
  });

parentPort?.on('message', (question: Question) => {
  if (question.scripts) programs = programsFor(question.scripts.files, workspaceOf(question.scripts));
  if (!programs) throw new Error('it was told nothing of the project');
  const places = [...question.sites, ...[...question.candidates.values()].flat()];
  const checked = programs.covering(new Set(places.map(({ path }) => path)));
  reply({ verdicts: verdictsOn(checked, question, (done) => reply({ done })) });
});
