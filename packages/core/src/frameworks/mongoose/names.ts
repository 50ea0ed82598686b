// The names of models and collections.

export const TOPIC = 'mongoose';
export const MONGOOSE = /^(@nestjs\/)?mongoose$/;

/** A model is known by the name that it is registered under. The mark keeps a class of that name from being taken for it. */
export const registered = (name: string): string => `mongoose:${name}`;

const UNCOUNTABLE =
  /^(advice|cooperation|deer|digestion|energy|equipment|excretion|expertise|fish|health|information|justice|labour|machinery|media|money|moose|news|paper|pollution|rain|rice|series|sewage|sheep|species|status)$/;

/** The first ending that matches is replaced. Not all of it is good English, but it is what Mongoose does. */
const PLURALS: [ending: RegExp, plural: string][] = [
  [/(?<!hu)man$/, 'men'],
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/^ox$/, 'oxen'],
  [/^goose$/, 'geese'],
  [/(?<=ax|test|s)is$/, 'es'],
  [/(?<=octop|vir)us$/, 'i'],
  [/(?<=[ti])um$/, 'a'],
  [/(?<!f)fe$|(?<=[lr])f$/, 'ves'],
  [/(?<=[^aeiouy]|qu)y$/, 'ies'],
  [/(?<=[ml])ouse$/, 'ice'],
  [/quiz$/, 'quizzes'],
  [/(alias|status|bus|buffalo|tomato|potato|x|ch|ss|sh)$/, '$1es'],
  [/(s|[^a-z])$/, '$1'],
];

export function collectionOf(model: string): string {
  const name = model.toLowerCase();
  const [ending, plural] = PLURALS.find(([pattern]) => pattern.test(name)) ?? [/$/, 's'];
  return UNCOUNTABLE.test(name) ? name : name.replace(ending, plural);
}
