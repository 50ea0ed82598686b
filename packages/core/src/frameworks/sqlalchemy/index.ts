// The models and queries of SQLAlchemy, with Flask-SQLAlchemy and SQLModel.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Receiver } from '../../model/handovers.js';
import type { Framework } from '../framework.js';
import { Key, NOTES, type Notes } from './notes.js';
import { readAccess } from './read-accesses.js';
import { readListeners, readModel } from './read-models.js';

const PACKAGES = /^(sqlalchemy|sqlmodel|flask_sqlalchemy)(\.|$)/;
const MODEL_BASES = /\b(DeclarativeBase\w*|declarative_base|SQLModel|Model|AsyncAttrs|MappedAsDataclass)\b/;

function read(file: FrameworkFile): void {
  const notes = file.notes?.[NOTES] as Notes | undefined;
  readListeners(file);
  if (!notes) return;
  const hasTable = notes.accesses.some(({ subject }) => subject.tables);
  if (!hasTable && file.workspace.providers(Key.any).length === 0) return;
  for (const model of notes.models) readModel(file, model);
  for (const access of notes.accesses) readAccess(file, access);
}

/** Listeners, and the methods of a custom type, are called in ways that no edge shows. */
function isInert({ kind, module, name }: Receiver): boolean {
  if (!PACKAGES.test(module)) return false;
  return kind === 'base' ? MODEL_BASES.test(name) : !/\b(event|compiles|listen\w*)\b/.test(`${module}.${name}`);
}

export const sqlAlchemy: Framework = {
  name: 'SQLAlchemy',
  readsData:
    'With SQLModel and Flask-SQLAlchemy: models, mixins, `Table`, relationships and cascades; statements, `Model.column`, sessions and changes to loaded rows. A generic repository is a `possible` user of each model that it is given.',
  languages: ['Python'],
  read,
  isInert,
  hooks: { Python: async () => (await import('./hooks.js')).hooks },
};
