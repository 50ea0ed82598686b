// What the readers of one file share.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Query } from '../../model/schema.js';
import type { CodePlace } from '../../model/sites.js';
import { once } from '../../support/lazy.js';
import type { Subject, Subjects } from './subject.js';
import { subjectsIn } from './subjects.js';

export interface Reading {
  file: FrameworkFile;
  subjects: Subjects;
  /** Its line up to the dot before a method's name. Values keep neither their variables' names nor their layout. */
  textBefore(call: Call): string;
}

export function startReading(file: FrameworkFile): Reading {
  const lines = once(() => file.workspace.read(file.path)?.split('\n') ?? []);
  return {
    file,
    subjects: subjectsIn(file),
    textBefore({ line, name }) {
      const text = lines()[line - 1] ?? '';
      return text.slice(0, Math.max(0, text.indexOf(`.${name}(`)));
    },
  };
}

/** By its place alone, since a call that only may be a query must not count as understood. */
export function say(
  file: FrameworkFile,
  { from, line }: CodePlace,
  { on, via, isPossible }: Pick<Subject, 'on' | 'via' | 'isPossible'>,
  query: Omit<Query, 'on'>,
): void {
  file.query({ from, line }, { on, via, isPossible, ...query });
}

export function sayUnknown(file: FrameworkFile, { line }: CodePlace): void {
  if (!file.isTest)
    file.unknown({ code: 'unknown_model', scope: 'tables', line, reason: 'writes rows whose model is not known' });
}
