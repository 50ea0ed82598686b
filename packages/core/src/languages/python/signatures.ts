// How a function or a class is called.
import type { Parameter, Signature } from '../../model/contracts.js';
import type { Node } from '../tree-sitter/node.js';
import { argumentsOf, assignmentsIn, decoratorNames, decoratorsOf, lastName } from './syntax.js';

/** Any other decorator may give the function other parameters. */
const KEEPS_PARAMETERS =
  /^(staticmethod|classmethod|abstractmethod|override|final|(lru_)?cache|(async)?contextmanager|atomic)$/;

/** Undefined if a decorator hides it. */
export function signatureOf(definition: Node, isMethod: boolean): Signature | undefined {
  const decorators = decoratorNames(definition);
  if (!decorators.every((name) => KEEPS_PARAMETERS.test(name))) return undefined;
  const signature: Signature = { parameters: [] };
  let only: Parameter['only'];
  for (const node of definition.get('parameters')?.children ?? []) {
    const { type, text } = node.get('name') ?? (node.type === 'typed_parameter' ? (node.children[0] ?? node) : node);
    if (type === 'positional_separator') for (const earlier of signature.parameters) earlier.only = 'position';
    else if (type === 'dictionary_splat_pattern') signature.takesAnyKeyword = true;
    else if (type === 'identifier') signature.parameters.push({ name: text, isRequired: !node.get('value'), only });
    else {
      only = 'keyword';
      signature.takesRest = type === 'list_splat_pattern';
    }
  }
  if (!isMethod || decorators.includes('staticmethod')) return signature;
  if (signature.parameters[0]?.only !== 'keyword') signature.parameters.shift();
  return { ...signature, hasReceiver: !decorators.includes('classmethod') };
}

function fieldParameter(assignment: Node): Parameter[] {
  const [name, type, value] = [assignment.get('left'), assignment.get('type'), assignment.get('right')];
  const options = value?.type === 'call' && lastName(value) === 'field' ? value.text : undefined;
  if (!name || !type || /ClassVar|KW_ONLY/.test(type.text) || /\binit\s*=\s*False/.test(options ?? '')) return [];
  return [{ name: name.text, isRequired: !value || (options !== undefined && !/\bdefault/.test(options)) }];
}

/** Empty if they are not known, and undefined if they are those of a base. */
export function constructorsOf(definition: Node, own: readonly Signature[] | undefined): Signature[] | undefined {
  const [decorators, bases] = [decoratorNames(definition), argumentsOf(definition).map(lastName)];
  const isDataclass =
    decorators.includes('dataclass') && !decoratorsOf(definition).some(({ text }) => /pydantic|init\s*=/.test(text));
  const isHidden =
    decorators.some((name) => !/^(dataclass|final|total_ordering)$/.test(name)) ||
    /metaclass\s*=\s*(?!(abc\.)?ABCMeta)|Enum\b/.test(definition.get('superclasses')?.text ?? '') ||
    /\bdef __new__\b/.test(definition.text);
  if (isHidden) return [];
  if (own) return own.map((signature) => ({ ...signature, hasReceiver: false }));
  const hasOwnFieldsOnly = isDataclass ? bases.length === 0 : bases.join() === 'NamedTuple';
  if (!hasOwnFieldsOnly) return decorators.includes('dataclass') ? [] : undefined;
  // With fields that take keywords only, the order of the rest is not that of the text.
  if (/kw_only|KW_ONLY/.test(definition.get('body')?.text ?? '')) return [];
  return [{ parameters: assignmentsIn(definition).flatMap(fieldParameter) }];
}
