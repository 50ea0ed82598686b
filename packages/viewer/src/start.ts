// The page of `cograph view`. It runs in the browser, with its data and Cytoscape already in the document.
import type { PageData } from './data.js';
import { impactTab } from './impact/tab.js';
import { memoryTab } from './memory/tab.js';
import { projectTab } from './project/tab.js';
import { startShell } from './shell/shell.js';

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');

startShell(data, (actions) => [
  ...(data.impact ? [impactTab(data.impact, data, actions)] : []),
  projectTab(data, actions),
  memoryTab(data, actions),
]);
