// Sequelize's rules for the names that a model leaves out.

/** The commoner ones. Only a whole name counts, so `UserMoney` does have a plural. */
const UNCOUNTABLE =
  /^(advice|aircraft|cash|education|equipment|evidence|food|fuel|furniture|hardware|health|help|homework|information|knowledge|luggage|management|money|music|nutrition|research|rice|sheep|shopping|sleep|software|traffic|transportation|trust|weather)$/i;
const ALREADY_PLURAL = /(^(wo)?men|people|children|[ti]a|^criteria)$/i;

/** The first that matches is taken. */
const ENDINGS: [singular: RegExp, plural: string][] = [
  [/^((?:wo)?m)an$/i, '$1en'],
  [/(pe)rson$/i, '$1ople'],
  [/(child)$/i, '$1ren'],
  [/^(criteri)on$/i, '$1a'],
  [/(ax|test|s)is$/i, '$1es'],
  [/([ti])um$/i, '$1a'],
  [/(?<=[^f])fe$|(?<=[lr])f$/i, 'ves'],
  [/(?<=[^aeiouy]|qu)y$/i, 'ies'],
  [/(?<=matr)ix$|(?<=vert|ind)ex$/i, 'ices'],
  [/(quiz)$/i, '$1zes'],
  [/(alias|status|canvas|campus|^bonus|bus|virus|tomato|potato|x|ch|ss|sh)$/i, '$1es'],
  [/s?$/i, 's'],
];

export function pluralOf(name: string): string {
  if (UNCOUNTABLE.test(name) || ALREADY_PLURAL.test(name)) return name;
  const [singular, plural] = ENDINGS.find(([ending]) => ending.test(name)) ?? [];
  return singular ? name.replace(singular, plural ?? '') : name;
}
