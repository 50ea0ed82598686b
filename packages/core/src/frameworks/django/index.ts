// Django: URL patterns and their clients, settings, signals, commands and the admin.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { isInert, readClasses } from './classes.js';
import { readCommands } from './commands.js';
import { readMigrationNames } from './migrations.js';
import { readRedirects } from './redirects.js';
import { readRegistries } from './registries.js';
import { readRequests, valueOfCall } from './requests.js';
import { runner } from './runner.js';
import { readSettings } from './settings.js';
import { readSignals } from './signals.js';
import { readPeriodicTasks } from './tasks.js';
import { readUrls } from './urls.js';
import { usesDjango } from './values.js';

const READERS = [
  readSettings,
  readUrls,
  readRequests,
  readRedirects,
  readClasses,
  readSignals,
  readCommands,
  readRegistries,
  readPeriodicTasks,
  readMigrationNames,
];

function read(file: FrameworkFile): void {
  if (usesDjango(file)) for (const reader of READERS) reader(file);
}

export const django: Framework = {
  name: 'Django',
  reads: '`urlpatterns`, `reverse`, the test client, middleware, signals, commands and the admin.',
  languages: ['Python'],
  isApplication: ({ has }) => has('manage.py'),
  loads: /(^|\/)(management\/commands\/[^/]+|templatetags\/[^/]+|manage|admin|apps|urls|formats)\.py$/,
  read,
  valueOfCall,
  isInert,
  runner,
  hooks: { Python: async () => (await import('./hooks.js')).hooks },
};
