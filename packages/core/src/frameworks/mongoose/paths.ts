// The paths that filters, updates and projections name. Only the top of a path is a column.

import type { Given, Tracer } from '../../model/traced.js';
import { optionOf, textsIn } from '../model-values/values.js';

const MAX_DEPTH = 6;
const topOf = (path: string): string => path.replace(/^[-+$]/, '').split('.')[0] ?? '';

/** The keys of a filter or an update, with those under its operators. */
export function pathsOf(tracer: Tracer, value: Given, depth = 0): string[] {
  return tracer.items(value).flatMap((item) =>
    tracer.entries(item).flatMap(([key, inner]) => {
      if (!key.startsWith('$')) return [topOf(key)];
      return depth < MAX_DEPTH ? pathsOf(tracer, inner, depth + 1) : [];
    }),
  );
}

const wordsIn = (tracer: Tracer, value: Given): string[] =>
  textsIn(tracer, value).flatMap((text) => text.match(/\S+/g) ?? []);

/** `'name -age'`, a list of such, or an object's keys. */
export const listedIn = (tracer: Tracer, value: Given): string[] => [
  ...wordsIn(tracer, value).map(topOf),
  ...pathsOf(tracer, value),
];

/** What is populated, with what is populated in that. */
export function populatedBy(tracer: Tracer, value: Given, depth = 0): string[] {
  return tracer.items(value).flatMap((item) => {
    const below = depth < MAX_DEPTH ? populatedBy(tracer, optionOf(tracer, item, 'populate'), depth + 1) : [];
    const paths = wordsIn(tracer, optionOf(tracer, item, 'path') ?? item);
    return paths.flatMap((path) => [path, ...below.map((inner) => `${path}.${inner}`)]);
  });
}

function referencesIn(tracer: Tracer, value: Given, depth = 0): string[] {
  return (depth > MAX_DEPTH ? [] : tracer.items(value)).flatMap((item) => {
    if (item.kind === 'text') return item.value.startsWith('$') ? [topOf(item.value)] : [];
    return tracer.entries(item).flatMap(([, inner]) => referencesIn(tracer, inner, depth + 1));
  });
}

/** The paths that a pipeline names until a stage gives its documents another shape. */
export function pipelinePaths(tracer: Tracer, pipeline: Given): string[] {
  const stages = tracer.items(pipeline).flatMap(tracer.entries);
  const last = stages.findIndex(([name]) => /^\$(group|project|replace\w+|count|facet)$/.test(name));
  return stages.slice(0, last < 0 ? undefined : last + 1).flatMap(([name, stage]) => {
    if (name === '$lookup') return listedIn(tracer, optionOf(tracer, stage, 'localField'));
    return [...(/^\$(match|sort)$/.test(name) ? pathsOf(tracer, stage) : []), ...referencesIn(tracer, stage)];
  });
}
