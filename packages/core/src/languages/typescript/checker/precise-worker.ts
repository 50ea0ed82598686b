import { parentPort, workerData } from 'node:worker_threads';
import { createPrograms } from './program.js';
import type { Question, Reply } from './protocol.js';
import { verdictsOn } from './verdicts.js';

const programs = createPrograms(workerData.root);
const reply = (message: Reply): void => parentPort?.postMessage(message);

parentPort?.on('message', (question: Question) => {
  if (question.files) programs.update(question.files);
  const places = [...question.sites, ...[...question.candidates.values()].flat()];
  const checked = programs.covering(new Set(places.map(({ path }) => path)));
  reply({ verdicts: verdictsOn(checked, question, (done) => reply({ done })) });
});
