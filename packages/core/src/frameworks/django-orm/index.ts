// Django's ORM: models, querysets, migrations, and the classes that query for the project.

import type { FrameworkFile } from '../../model/framework-file.js';
import { symbolIn, usesDjango } from '../django/values.js';
import type { Framework } from '../framework.js';
import { readContrib } from './contrib.js';
import { readForm, readInheritedCalls, readOwner } from './forms.js';
import { readLogins } from './logins.js';
import { readMigrations } from './migrations.js';
import { readModel } from './models.js';
import { Key } from './names.js';
import { readQueries } from './queries.js';
import { startReading } from './reading.js';
import { readRows } from './rows.js';

function read(file: FrameworkFile): void {
  if (!usesDjango(file) && file.workspace.providers(Key.anyModel).length === 0) return;
  const reading = startReading(file);
  for (const symbol of file.symbols) {
    const role = symbol.kind === 'class' ? reading.subjects.roleOf(symbolIn(file, symbol.name)) : undefined;
    if (role === 'model') readModel(file, symbol);
    else if (role === 'form') readForm(reading, symbol);
    else if (role === 'admin' || role === 'view') readOwner(reading, symbol);
  }
  for (const reader of [readContrib, readMigrations, readLogins]) reader(file);
  for (const reader of [readQueries, readRows, readInheritedCalls]) reader(reading);
}

export const djangoOrm: Framework = {
  name: 'Django ORM',
  readsData:
    'Models with their relations and `on_delete`, the models of `auth`, sessions and tokens, querysets with lookups, `save` and `delete`, and migrations. The field lists of forms, serializers, generic views and the admin.',
  languages: ['Python'],
  read,
  hooks: { Python: async () => (await import('./hooks.js')).hooks },
};
