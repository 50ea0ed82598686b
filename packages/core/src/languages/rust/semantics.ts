import type { Semantics } from '../../model/semantics.js';
import { isStaticByCapital } from '../naming.js';
import { traitMethodKey } from './resolve.js';
export const semantics: Semantics = {
  family: 'Rust',
  members: {
    lookup: 'nominal',
    overridesConstructors: false,
    fieldsStandApart: true,
    foreignMemberKey: traitMethodKey,
    isStatic: isStaticByCapital,
  },
  modules: { usesLoad: true, importsOwnPackage: true, hasAliases: false, loadsByName: false },
  types: { erased: false, structural: false, namespacesAreValues: false },
  collections: {
    givesElement: /^(unwrap|expect|unwrap_or(_else|_default)?|borrow|borrow_mut)$/,
    givesSame:
      /^(iter|iter_mut|into_iter|values|values_mut|as_ref|as_mut|as_deref|take|ok|ok_or(_else)?|map_err|(with_)?context|lock|read|write|get|get_mut|first|last|pop(_front|_back)?|next|find|filter|rev|skip|cloned|copied|drain)$/,
    definesCollections: false,
  },
  standardValues: {
    madeBy: /^(std\.(fs|env|net|path|process|time)|String)\./,
    keptBy:
      /^(unwrap|expect|args?|env|current_dir|join|to_string|to_owned|trim|as_str|stdin|stdout|stderr|spawn|output)$/,
  },
};
