// Which model a value is about: the model itself, a query or a document.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall, Tracer } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { foreignName } from '../containers/values.js';
import { typesOf } from '../model-values/notes.js';
import { firstOf, nameOf, receiverOf } from '../model-values/values.js';
import { MONGOOSE, TOPIC } from './names.js';

/** A model, whose name may not be known. */
export interface Subject {
  name?: string;
  isPossible?: boolean;
}

const MAX_HOPS = 16;
const GIVES_DOCUMENTS = /^(find\w*|create|insertMany|hydrate|where|paginate)$/;
/** The methods of a query, a document or a list that give the same documents. */
const PASSES_DOCUMENTS =
  /^(exec|select|populate|sort|limit|skip|where|equals|in|n?or|and|[gl]te?|ne|orFail|session|lean|collation|cursor|save|set|find|filter|at|slice)$/;

/** `'User'`, `User.name`, or a model. */
export function modelName(tracer: Tracer, value: Traced | undefined): string | undefined {
  if (value?.kind === 'member' && /^(name|modelName)$/.test(value.name) && value.holder.kind === 'symbol')
    return modelOf(tracer, value.holder)?.name ?? nameOf(value.holder);
  return value && (tracer.text(value) ?? (value.kind === 'symbol' ? modelOf(tracer, value)?.name : undefined));
}

/** `User` for `IUser`, `UserDocument` and `userModel`. */
export const bareName = (name: string): string =>
  name.replace(
    /^(I(?=[A-Z][a-z])|(new|updated|existing|saved|created|found|current)(?=[A-Z]))|(Model|Doc(ument)?|Interface|Type)$/g,
    '',
  );

/** A type only hints at a model, by its name. */
function byType(tracer: Tracer, value: Traced, names: RegExp): Subject | undefined {
  const notes = typesOf(tracer, TOPIC, value);
  const injection = notes.find((note) => nameOf(note) === 'InjectModel');
  if (injection) return names.test('Model') ? { name: modelName(tracer, injection.args[0]) } : undefined;
  return firstDefined(notes, (note): Subject | undefined => {
    const {
      callee,
      args: [first],
    } = note;
    if (names.test(foreignName(callee, MONGOOSE) ?? '')) {
      const type = first ?? notes.find((other) => other !== note)?.callee;
      return { name: type?.kind === 'symbol' ? bareName(nameOf(type)) : undefined };
    }
    const isAlias =
      callee.kind === 'symbol' &&
      typesOf(tracer, TOPIC, callee).some((part) => names.test(foreignName(part.callee, MONGOOSE) ?? ''));
    return isAlias ? { name: bareName(nameOf(callee)) } : undefined;
  });
}

function ofCall(tracer: Tracer, call: TracedCall): Subject | undefined {
  const [name, [first]] = [nameOf(call), call.args];
  if (first?.kind === 'call' && nameOf(first) === 'getModelToken') return { name: modelName(tracer, first.args[0]) };
  if (!/^(model|discriminator)$/.test(name) || !first || tracer.isFunction(call.callee)) return undefined;
  const known = first.kind === 'symbol' ? tracer.text(first) : modelName(tracer, first);
  return known || MONGOOSE.test(tracer.origin(call.callee)?.module ?? '') ? { name: known } : undefined;
}

export function modelOf(tracer: Tracer, value: Traced | undefined): Subject | undefined {
  if (!value) return undefined;
  const made = firstOf(tracer, value, (one): Subject | undefined => {
    if (one.kind === 'call') return ofCall(tracer, one);
    const isListed = one.kind === 'foreign' && MONGOOSE.test(one.module) && /(^|\.)models\.\w+$/.test(one.name);
    return isListed ? { name: nameOf(one) } : undefined;
  });
  return made ?? firstOf(tracer, value, (one) => (one.kind === 'this' ? undefined : byType(tracer, one, /Model$/)));
}

export function documentsOf(tracer: Tracer, value: Traced | undefined, hops = 0): Subject | undefined {
  if (!value || hops > MAX_HOPS) return undefined;
  const follow = (one: Traced): Subject | undefined => {
    if (one.kind === 'element') return documentsOf(tracer, one.list, hops + 1);
    if (one.kind !== 'call') return undefined;
    const [name, receiver] = [nameOf(one), receiverOf(one)];
    const made = GIVES_DOCUMENTS.test(name) ? modelOf(tracer, receiver) : undefined;
    return (
      made ?? (PASSES_DOCUMENTS.test(name) ? documentsOf(tracer, receiver, hops + 1) : modelOf(tracer, one.callee))
    );
  };
  // A chain is followed as it is written, since settling it at each link would take time that grows with its square.
  const isLink = value.kind === 'call' && PASSES_DOCUMENTS.test(nameOf(value)) && !tracer.isFunction(value.callee);
  if (isLink) return follow(value);
  return firstOf(tracer, value, follow) ?? firstOf(tracer, value, (one) => byType(tracer, one, /Document$/));
}

/** In a schema's statics, methods and hooks, `this` is of the file's model, if that has just one. */
export function ownModel(file: FrameworkFile): Subject | undefined {
  const names = new Set(
    file.calls.flatMap(({ name, args }) => (name === 'model' && args[1] ? [modelName(file, args[0])] : [])),
  );
  return names.size === 1 ? { name: [...names][0] } : undefined;
}
