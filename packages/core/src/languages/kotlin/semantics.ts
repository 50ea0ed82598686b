import type { Semantics } from '../../model/semantics.js';
import { accessorsOf } from '../jvm/names.js';
import { semantics as jvm } from '../jvm/semantics.js';

/** An extension that a class declares may be called wherever that class is a lambda's receiver. */
export const memberExtensionKey = (name: string): string => `kotlin extension ${name}`;

/** The standard library's own, on strings, numbers, collections and any value. */
const COMMON = new RegExp(
  `^(${`let run also apply use takeIf takeUnless to equals hashCode compareTo invoke await close read write format
  to(String|Int|Long|Double|Float|Boolean|Byte|Char|Regex|Path|File)(OrNull)? to(Mutable)?(List|Set|Map) to(Typed|Byte|Char)Array
  to(Local|Zoned|Offset)(Date|Time|DateTime) toInstant as(Sequence|List|Iterable) (plus|minus|times|div|rem)(Assign)? inc dec
  unary(Plus|Minus) range(To|Until) until and or xor shl u?shr get getValue getOr(Null|Else|Put|Default|Throw) set put(All)?
  add(All|First|Last)? remove(All|At|If|First|Last|Prefix|Suffix)? clear contains(All|Key|Value)? iterator stream
  (take|drop)(Last)?(While)? (forEach|onEach|flatMap|fold|reduce)(Indexed)? map(Indexed)?(NotNull)? map(Keys|Values) flatten
  filter(Not|NotNull|Indexed|IsInstance|Keys|Values)? find(Last)? (first|last|single|random)(OrNull)? any all none count sum(Of)?
  (min|max)(By|Of)?(OrNull)? sort(ed)?(By|With)?(Descending)? distinct(By)? group(ing)?By associate(By|With)? partition zip chunked
  reversed shuffled joinTo(String)? indexOf(First|Last)? lastIndexOf withIndex orEmpty if(Empty|Blank) is(Not|NullOr)?(Empty|Blank)
  trim(Start|End|Indent|Margin)? split replace(First)? substring((Before|After)(Last)?)? (starts|ends)With (lower|upper)case`
    .split(/\s+/)
    .join('|')})$`,
);

export const semantics: Semantics = {
  ...jvm,
  members: {
    ...jvm.members,
    foreignMemberKey: memberExtensionKey,
    accessorsOf(property) {
      const [getter, setter] = accessorsOf(property);
      // `getURL` is read as `url`.
      return { getters: [getter, `get${property.replace(/^[a-z]+/, (word) => word.toUpperCase())}`], setter };
    },
  },
  collections: {
    givesElement:
      /^((first|last|single|random|elementAt|removeFirst|removeLast|(min|max)(By|With)?)(OrNull)?|find(Last)?|removeAt|next|poll|pop|peek|orElse\w*|await|block|join)$/,
    givesSame:
      /^(to(Mutable)?(List|Set)|to(Typed)?Array|to(Hash|Sorted)Set|as(Sequence|Iterable|List|Reversed)|filter(Not|NotNull|Indexed|Keys|Values)?|sorted\w*|distinct\w*|(take|drop)(Last)?(While)?|reversed|shuffled|onEach|orEmpty|ifEmpty|plus|minus|union|intersect|subtract|subList|slice|stream|iterator|find(First|Any)|awaitAll)$/,
    holdsTypeArgument: /^(value|body)$/,
    definesCollections: false,
  },
  standardValues: { ...jvm.standardValues, isCommonMethod: (name) => COMMON.test(name) },
};
