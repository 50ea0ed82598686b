import type { Semantics } from '../../model/semantics.js';
import { scopedName } from './resolve.js';

/** A project may add an overload of these to a foreign type, and the type's own would still win where it fits. */
const COMMON_METHOD =
  /^(Add(Range)?|All|Any|Append|Clear|Contains(Key)?|CopyTo(Async)?|Count|Dispose|(Ends|Starts)With|Equals|Find(All|Index|Last)?|(First|Last|Single|ElementAt)(OrDefault)?|ForEach|Get|IndexOf|Insert|Max|Min|Read|Remove(All|Range)?|Replace|Reverse|Select(Many)?|Set|Shuffle|Sort|Sum|Split|To(Array|Dictionary|List|String)|Trim(End|Start)?|TryAdd|TryGetValue|Where|Write)$/;

export const semantics: Semantics = {
  family: '.NET',
  members: {
    lookup: 'nominal',
    constructorName: (type) => type,
    overridesConstructors: false,
    bindsByTypes: true,
    unwraps: /^(Result|Value)$/,
    hasComputedProperties: true,
    // Every member starts with a capital, so its name does not tell.
    isStatic: () => false,
  },
  modules: { usesLoad: true, importsOwnPackage: true, hasAliases: false, loadsByName: true, scopedName },
  types: { erased: false, structural: false, namespacesAreValues: false },
  collections: {
    givesElement: /^(((First|Last|Single|ElementAt)(OrDefault)?|Find(Last)?|(Min|Max)By)(Async)?|Dequeue|Peek|Pop)$/,
    givesSame:
      /^(Where|(Order|Then)(By)?(Descending)?|(Distinct|Except|Intersect|Union)(By)?|(Skip|Take)(While|Last)?|Concat|Append|Prepend|Reverse|DefaultIfEmpty|FindAll|GetRange|Slice|(Then)?Include|As[A-Z]\w+|WithCancellation|To(Immutable|Frozen)?(List|Array|HashSet|Set)(Async)?)$/,
    holdsTypeArgument: /^(Value|CurrentValue|Current|Object|Entity|Task)$/,
    definesCollections: true,
  },
  standardValues: {
    madeBy:
      /^(Path|Math|Convert|Regex|Guid|DateTime(Offset)?|TimeSpan|Encoding|StringBuilder|Stopwatch|Uri|File|Directory)\./,
    keptBy: /^(Append\w*|Add[A-Z]\w+s|To[A-Z]\w+|Groups|Value)$/,
    isCommonMethod: (name) => COMMON_METHOD.test(name),
  },
};
