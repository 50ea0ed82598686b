import type { Semantics } from '../../model/semantics.js';

const COLLECTIONS = [Array, Map, Set].map(({ prototype }) => prototype);
const BUILT_INS = [...COLLECTIONS, ...[Promise, String, RegExp, Date].map(({ prototype }) => prototype)];

export const semantics: Semantics = {
  family: 'JavaScript',
  members: { lookup: 'prototype', constructorName: 'constructor', overridesConstructors: false, isStatic: () => false },
  modules: { defaultExport: 'default', usesLoad: false, importsOwnPackage: false, hasAliases: true, loadsByName: true },
  types: { erased: true, structural: true, namespacesAreValues: true },
  collections: {
    givesElement: /^(get|at|find|findLast|pop|shift)$/,
    givesSame: /^(filter|slice|sort|toSorted|reverse|toReversed|concat|values|splice)$/,
    isEntry: (name) => !COLLECTIONS.some((prototype) => name in prototype),
    definesCollections: false,
  },
  standardValues: {
    madeBy:
      /^((node:)?(child_process|crypto|fs|fs\/promises|os|path|url|zlib)|fetch|Buffer|Date|Intl|Math|Number|String|JSON\.stringify)(\.|$)/,
    keptBy: /^(toString|trim\w*|replace\w*|slice|to(Lower|Upper)Case|update|digest|headers|stdin|stdout|stderr)$/,
    isCommonMethod: (name) => BUILT_INS.some((prototype) => name in prototype),
  },
};
