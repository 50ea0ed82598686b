// The model that a call is made on: by the receiver's value, by its type, or failing those by its name.

import type { Call } from '../../model/framework-file.js';
import { memberOf, symbolKey } from '../../model/traced.js';
import { foreignName } from '../containers/values.js';
import { METHODS } from './methods.js';
import type { Reading } from './reading.js';
import { basesOf, classOf, SEQUELIZE, type Subject } from './subjects.js';

const ONLY_SEQUELIZE = /^(findByPk|findAndCountAll|bulkCreate|findCreateFind|\$(get|count|has|set|add|remove|create))$/;
const SAYS_NOTHING = /^(this|self|model|entity|instance|record|row|item|repo(sitory)?|\w)$/i;
/** A page's stores have objects with the same names and methods as the server's models. */
const COMPONENT = /\.([jt]sx|vue|svelte)$/;

function isTelling({ file }: Reading, { name, args }: Call): boolean {
  if (ONLY_SEQUELIZE.test(name)) return true;
  const keys = METHODS.has(name) ? args.flatMap(file.entries).map(([key]) => key) : [];
  if (keys.some((key) => /^(transaction|paranoid|individualHooks)$/.test(key))) return true;
  // Prisma has a `where` too, with `data` beside it.
  const hasFilter = keys.includes('where') && !keys.includes('data');
  return hasFilter && args.some((one) => file.settle(memberOf(one, 'where')).kind === 'object');
}

export function noteUnknown({ file }: Reading, { line }: Call): void {
  const reason = 'queries a Sequelize model that cannot be told';
  if (!file.isTest) file.unknown({ code: 'unknown_model', line, reason, scope: 'tables' });
}

/** What a package makes is no row, but what it holds may be one, as `request.user` is. */
function isSomethingElse({ file }: Reading, { receiver, receiverType, target }: Call): boolean {
  if (receiverType.kind === 'instance' || receiverType.kind === 'module' || target.kind === 'symbol') return true;
  return file.options(receiver).some((value) => {
    if (/^(object|text|module|instance)$/.test(value.kind)) return true;
    const isMade =
      /^(foreign|parameter)$/.test(value.kind) || (value.kind === 'call' && value.callee.kind === 'foreign');
    const module = isMade ? file.origin(value)?.module : undefined;
    return module !== undefined && !SEQUELIZE.test(module);
  });
}

/** A value of unknown type is taken for the model that it is called after. */
export function guessed(reading: Reading, call: Call): Subject[] {
  const { file, source, subjects } = reading;
  if (isSomethingElse(reading, call) || (COMPONENT.test(file.path) && !isTelling(reading, call))) return [];
  const guess = source.receiverName(call)?.replace(/^_+|(?<=.)(Model|Repository|Repo|Row|Record|Instance)$/g, '');
  if (!guess || SAYS_NOTHING.test(guess)) {
    if (isTelling(reading, call)) noteUnknown(reading, call);
    return [];
  }
  // Only a model has these methods, and `node.create()` is not spelled like one.
  const isLikeRow = /^[a-z]/.test(guess) && guess === source.receiverName(call);
  if (isLikeRow && /^(create|count|max|min|sum)$/.test(call.name) && !isTelling(reading, call)) return [];
  // `currentUser` may be a `User`.
  const bare = guess.replace(/^[a-z]+(?=[A-Z])/, '');
  // Beside a query of `TeamMember`, that is what `member` means.
  const nearby = file.calls
    .filter(({ from, name }) => from === call.from && METHODS.has(name))
    .flatMap(({ receiver }) => subjects.of(receiver))
    .find((subject) => classOf(subject)?.symbol.toLowerCase().endsWith(bare.toLowerCase()));
  return nearby ? [{ on: nearby.on }] : [...new Set([guess, bare])].map((name) => ({ on: { guess: name } }));
}

/** `own` is the model that the file declares, which `this` means in a class that is no symbol. */
export function subjectsAt({ file, subjects, source }: Reading, call: Call, own: Subject | undefined): Subject[] {
  const traced = subjects.of(call.receiver);
  const declared = subjects.of(call.receiverType);
  const types = new Set(declared.flatMap((subject) => classOf(subject) ?? []).map(symbolKey));
  // A declared type is surer, but only the value knows its scopes, or which model `T extends Base` is.
  const knowsMore = (subject: Subject): boolean => {
    const type = classOf(subject);
    if (subject.scopes) return true;
    return type !== undefined && basesOf(file, type).some((base) => types.has(symbolKey(base)));
  };
  if (declared.length > 0 && !traced.some(knowsMore)) return declared;
  if (traced.length > 0) return traced;
  return own && call.receiver.kind === 'unknown' && source.receiverName(call) === 'this' ? [own] : [];
}

/** It is known only as a base class of models, and that has no table. A call on `this` is read where it is called. */
export function isBareBase({ file }: Reading, subject: Subject, { receiver }: Call): boolean {
  const type = classOf(subject);
  if (!type || receiver.kind === 'this' || receiver.kind === 'symbol') return false;
  const line = [type, ...basesOf(file, type)];
  const isDecorated = file.ancestors(type).some((base) => foreignName(base, /^sequelize-typescript$/));
  return (
    isDecorated && !line.flatMap(file.decoratorsOf).some(({ callee }) => foreignName(callee, SEQUELIZE) === 'Table')
  );
}
