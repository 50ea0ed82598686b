import type { Semantics } from '../../model/semantics.js';
import { isStaticByCapital } from '../naming.js';
export const semantics: Semantics = {
  family: 'Python',
  members: { lookup: 'nominal', constructorName: '__init__', overridesConstructors: true, isStatic: isStaticByCapital },
  modules: {
    usesLoad: false,
    importsOwnPackage: true,
    hasAliases: false,
    loadsByName: true,
    submodule: (specifier, name) => (specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`),
  },
  types: { erased: false, structural: true, namespacesAreValues: false },
  collections: { givesElement: /^(get|pop|popleft|setdefault)$/, givesSame: /^copy$/, definesCollections: false },
  standardValues: {
    // Not `json`, `pickle`, `copy`, `functools` or the collections, which can give the project's own objects.
    madeBy:
      /^(open|str|bytes|repr|base64|datetime|decimal|gzip|hashlib|hmac|io|os|pathlib|re|socket|struct|subprocess|tarfile|tempfile|time|urllib\.parse|uuid|zipfile|logging\.getLogger|threading\.(R?Lock|Event|Thread))(\.|$)/,
    keptBy: /./,
  },
};
