import type { Semantics } from '../../model/semantics.js';
import { isStaticByCapital } from '../naming.js';
export const semantics: Semantics = {
  family: 'Go',
  members: { lookup: 'nominal', overridesConstructors: false, isStatic: isStaticByCapital },
  modules: { usesLoad: true, importsOwnPackage: true, hasAliases: false, loadsByName: false },
  types: { erased: false, structural: true, namespacesAreValues: false },
  collections: { definesCollections: true },
  standardValues: {
    // Not the generic packages, nor `errors` and `context`, which give back what they were given.
    madeBy:
      /^(archive|bufio|bytes|compress|crypto|database|encoding|flag|hash|html|io|log|math|mime|net|os|path|regexp|strconv|strings|testing|text|time|unicode)[./]/,
    keptBy: /./,
  },
};
