import type { Semantics } from '../../model/semantics.js';
import { isStaticByCapital } from '../naming.js';
export const semantics: Semantics = {
  family: 'JVM',
  members: {
    lookup: 'nominal',
    constructorName: 'constructor',
    overridesConstructors: false,
    fieldsStandApart: true,
    isStatic: isStaticByCapital,
  },
  modules: { usesLoad: true, importsOwnPackage: true, hasAliases: false, loadsByName: true },
  types: { erased: false, structural: false, namespacesAreValues: false },
  collections: {
    givesElement:
      /^(get|getOrDefault|get(First|Last)|next|poll|pop|take|orElse|orElseGet|orElseThrow|computeIfAbsent|join)$/,
    givesSame:
      /^(stream|iterator|listIterator|filter|sorted|distinct|limit|skip|subList|toList|find(First|Any)|values)$/,
    definesCollections: false,
  },
  standardValues: {
    madeBy:
      /^(java\.(io|math|net|nio|security|text|time|util\.regex)\.|(String|StringBuilder|Integer|Long|Double|Math|Runtime|Files|Paths?|Pattern|Instant|Duration|Local(Date|Time|DateTime))\.)/,
    keptBy:
      /^(append|toString|trim|strip|substring|replace\w*|to(Lower|Upper)Case|resolve|getParent|matcher|group|plus\w*|minus\w*)$/,
  },
};
