// Whether a call fits a signature, and if not, what to mend.

import type { Argument, Call, Parameter, Shape, Signature } from '../../model/contracts.js';
import { formFor, plural } from '../../support/plural.js';
import { quoted } from './check.js';

export interface Callable {
  /** The symbol that declares it. */
  name: string;
  signature: Signature;
  requiredKeys(shape: Shape | undefined): string[];
}

/** Each argument with the parameter that it is for, or else why there is none. */
function bind({ parameters, takesRest, takesAnyKeyword }: Signature, call: Call): Map<Parameter, Argument> | string {
  const places = parameters.filter(({ only }) => only !== 'keyword');
  const positional = call.args.filter(({ keyword, isTrailing }) => keyword === undefined && !isTrailing);
  if (positional.length > places.length && !takesRest && !call.isElement) {
    const most = places.some(({ isRequired }) => !isRequired) ? 'at most ' : '';
    const noun = places.length < parameters.length ? 'positional argument' : 'argument';
    return `takes ${most}${plural(places.length, noun)}, not ${positional.length}`;
  }
  const given = new Map(places.slice(0, positional.length).map((place, at) => [place, positional[at] as Argument]));
  for (const argument of call.args.filter(({ keyword }) => keyword !== undefined)) {
    const parameter = parameters.find(({ name, only }) => name === argument.keyword && only !== 'position');
    if (!parameter && !takesAnyKeyword) return `takes no keyword \`${argument.keyword}\``;
    if (parameter && given.has(parameter)) return `gets \`${parameter.name}\` both by position and by keyword`;
    if (parameter) given.set(parameter, argument);
  }
  const [lambda, last] = [call.args.find(({ isTrailing }) => isTrailing), parameters.at(-1)];
  if (lambda && last && !given.has(last)) given.set(last, lambda);
  else if (lambda && !takesRest) return `takes ${plural(parameters.length, 'argument')}, not ${call.args.length}`;
  return given;
}

function misfitOfValue(
  { requiredKeys }: Callable,
  { name, takes, shape, keys: allowed }: Parameter,
  { kind, keys, isStrict }: Argument,
  call: Call,
): string | undefined {
  if (kind && takes && !takes.includes(kind)) return `takes no ${kind} for \`${name}\``;
  const excess = isStrict && allowed ? keys?.find((key) => !allowed.includes(key)) : undefined;
  if (excess) return `takes no property \`${excess}\``;
  const lacking = keys ? requiredKeys(shape).filter((key) => !keys.includes(key)) : [];
  const noun = call.isElement
    ? formFor(lacking.length, 'prop', 'props')
    : formFor(lacking.length, 'property', 'properties');
  return lacking.length > 0 ? `needs the ${noun} ${quoted(lacking)}` : undefined;
}

/** A phrase that follows the callee's name. Undefined if the call fits, or may. */
export function misfit(callable: Callable, call: Call): string | undefined {
  const { parameters, results } = callable.signature;
  const given = bind(callable.signature, call);
  if (typeof given === 'string') return given;
  const mayBeSpread = ({ only }: Parameter): boolean =>
    Boolean((call.spreads && only !== 'keyword') || (call.spreadsKeywords && only !== 'position') || call.isElement);
  const lacking = parameters.filter((one) => one.isRequired && !given.has(one) && !mayBeSpread(one));
  if (lacking.length > 0) {
    // Which one is left out of several that go by position, the count does not tell.
    const isAmbiguous =
      lacking.some(({ only }) => only !== 'keyword') && call.args.some(({ keyword }) => keyword === undefined);
    const names = (isAmbiguous ? parameters.filter(({ isRequired }) => isRequired) : lacking).map(({ name }) => name);
    return `needs ${plural(lacking.length, 'more argument')}: ${isAmbiguous ? 'it takes ' : ''}${quoted(names)}`;
  }
  for (const [parameter, argument] of given) {
    const phrase = misfitOfValue(callable, parameter, argument, call);
    if (phrase) return phrase;
  }
  const differs = results !== undefined && call.results !== undefined && results !== call.results;
  return differs ? `returns ${plural(results, 'value')}, not ${call.results}` : undefined;
}
