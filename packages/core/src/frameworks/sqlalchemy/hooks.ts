import type { PythonHooks } from '../../languages/python/hooks.js';
import { noteAssignment, noteChangingCall } from './changes.js';
import { noteClass, noteCoreTable } from './declarations.js';
import { noteGiven, noteHeir } from './generics.js';
import { noteAttribute, noteQuery } from './queries.js';
import { valueOfCall } from './statements.js';

export const hooks: PythonHooks = {
  attribute(file, attribute) {
    noteAttribute(file, attribute);
    noteAssignment(file, attribute);
  },
  call(file, call) {
    noteCoreTable(file, call);
    noteQuery(file, call);
    noteChangingCall(file, call);
    noteGiven(file, call);
  },
  definition(file, definition) {
    if (definition.type !== 'class_definition') return;
    noteClass(file, definition);
    noteHeir(file, definition);
  },
  valueOfCall,
  hookDecorators: /^(listens_for|validates|reconstructor|declared_attr|directive)$/,
};
