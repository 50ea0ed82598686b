// What is done to one row: making, saving and deleting it, by itself or through a form.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import { lastNameOf } from '../django/values.js';
import { isSpelledOut, namesIn } from './classes.js';
import { keywordNames } from './fields.js';
import { sayFormSaved } from './forms.js';
import { type Reading, say, sayUnknown } from './reading.js';
import type { Subject } from './subject.js';

const ACTS_ON_ROW = /^a?(save|delete|refresh_from_db)$/;
/** Such a name says that it is a row, and not of what. */
const ANY_ROW = /^(obj|instance|row|record|form|serializer)$/;

/** Whether it may be anything, as what a package's client or one of the project's other classes gives may not. */
function isUntyped(file: FrameworkFile, { receiver, target }: Call): boolean {
  if (target.kind === 'symbol') return false;
  const origin = file.origin(receiver);
  return !origin || /^(django|rest_framework|typing)\b/.test(origin.module);
}

function subjectsOf(reading: Reading, call: Call): Subject[] {
  const { file, subjects, textBefore } = reading;
  // A row's `delete` and `save` take no key, no path and no file, as a cache's, a client's and an image's do.
  const isLikeRows = call.args.length === 0;
  const found = subjects.of(call.receiver).filter(({ on }) => isLikeRows || !('guess' in on));
  if (found.some(({ on }) => !('guess' in on)) || !isLikeRows) return found;
  const { target } = call;
  const declared =
    target.kind === 'symbol' && target.symbol.includes('.')
      ? subjects.of({ kind: 'instance', path: target.path, symbol: target.symbol.replace(/\.\w+$/, '') })
      : [];
  if (declared.length > 0 || !isUntyped(file, call)) return declared;
  const name = /\w*$/.exec(textBefore(call))?.[0] ?? '';
  if (found.length === 0 && ANY_ROW.test(name) && !call.name.includes('refresh')) sayUnknown(file, call);
  return [...found, ...subjects.guess(name, 'row')];
}

const isMade = (value: Traced): value is Traced & { kind: 'call' } =>
  value.kind === 'call' && (value.callee.kind !== 'member' || /^[A-Z]/.test(value.callee.name));

function readRowCall(reading: Reading, call: Call): void {
  const { file } = reading;
  const { name, receiver } = call;
  if (/^false$/i.test(file.text(call.argument('commit')) ?? '')) return;
  for (const subject of subjectsOf(reading, call)) {
    const { shape } = subject;
    if (shape === 'form' && name.endsWith('save')) {
      sayFormSaved(file, call, subject, keywordNames(file, call.value));
    } else if (shape !== 'row' && shape !== 'related' && shape !== 'links') continue;
    else if (name.endsWith('refresh_from_db')) say(file, call, subject, { access: 'read' });
    else if (shape === 'links') {
      // Their `delete` is read as a queryset's.
      if (name.endsWith('save')) say(file, call, subject, { access: 'link' });
    } else if (name.endsWith('delete')) say(file, call, subject, { access: 'delete' });
    else {
      const only = namesIn(file, call.argument('update_fields'));
      const given = only.length === 0 && isMade(receiver) && !lastNameOf(receiver.callee).endsWith('_404');
      const writes = given ? keywordNames(file, receiver) : only;
      say(file, call, subject, {
        access: 'write',
        writes,
        isNarrow: only.length > 0 && isSpelledOut(file, call.argument('update_fields')),
      });
    }
  }
}

export function readRows(reading: Reading): void {
  for (const call of reading.file.calls)
    if (ACTS_ON_ROW.test(call.name) && call.receiver.kind !== 'absent') readRowCall(reading, call);
}
