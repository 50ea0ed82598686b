// The report is a sorted list of facts, each `place: value`. A place is a name, followed by steps:
//
//   .key       a property or a method      (0)        a parameter
//   []         an item of a list           -> await   what a call gives, and what a promise resolves to
//
// A step that may be left out ends in `?`. A union is one fact for each member, so a new member only adds a line.

export const fact = (place, value) => `${place}: ${value}`;

export function parseFact(line) {
  const at = line.indexOf(': ');
  return { place: line.slice(0, at), value: line.slice(at + 2) };
}

export const keyStep = (key, isOptional) => `.${key}${isOptional ? '?' : ''}`;

/** The value of a key that is there, but was null or empty. Whatever a later version puts in it will do. */
export const PRESENT = 'present';

/** The keys that a JSON value has, each with its type. */
export function jsonFacts(place, value) {
  if (value === null) return [fact(place, PRESENT)];
  if (typeof value !== 'object') return [fact(place, typeof value)];
  const inner = Array.isArray(value)
    ? value.flatMap((item) => jsonFacts(`${place}[]`, item))
    : Object.entries(value).flatMap(([key, item]) => jsonFacts(place + keyStep(key), item));
  return inner.length > 0 ? inner : [fact(place, PRESENT)];
}

/** What a JSON Schema accepts, however it spells a union. */
export function schemaFacts(place, schema) {
  const members = schema.anyOf ?? schema.oneOf;
  if (members) return members.flatMap((member) => schemaFacts(place, member));
  const choices = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  if (choices) return choices.map((choice) => fact(place, JSON.stringify(choice)));
  return [schema.type ?? 'unknown', schema.nullable ? 'null' : []].flat().flatMap((type) => {
    if (type === 'array') return schemaFacts(`${place}[]`, schema.items ?? {});
    const { properties = {}, required = [] } = type === 'object' ? schema : {};
    const inner = Object.entries(properties).flatMap(([key, property]) =>
      schemaFacts(place + keyStep(key, !required.includes(key)), property),
    );
    return inner.length > 0 ? inner : [fact(place, type)];
  });
}
