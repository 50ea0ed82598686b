import { parentPort, workerData } from 'node:worker_threads';
import { type FileJob, readFiles } from '../index/update/read-file.js';
import { prepareChunks } from '../search/indexing.js';

parentPort?.on('message', async (jobs: FileJob[]) =>
  parentPort?.postMessage(await readFiles(workerData.root, prepareChunks, jobs)),
);
