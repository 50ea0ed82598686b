import type { CallSite, TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { notingHooks } from '../model-values/hooks.js';
import { chainAround, hasLink, lastName } from '../query-builders/chains.js';
import { MIGRATION_METHODS, TOPIC } from './names.js';

const noting = notingHooks({
  topic: TOPIC,
  files: /Repository\b|QueryBuilder<|\bextends \w+</,
  types: /Repository$|QueryBuilder$/,
  methods: 'save remove softRemove recover',
});

/** These calls look like Knex's, but take entities, relations and objects where that takes tables. */
const isBuilder = (site: CallSite): boolean => hasLink(chainAround(site).before, /^createQueryBuilder$/);
const isRunner = ({ receiver }: CallSite): boolean => lastName(receiver) === 'queryRunner';

export const hooks: TypeScriptHooks = {
  ...noting,
  methods: [
    ...(noting.methods ?? []),
    ['createQueryBuilder', () => true],
    ['from into', isBuilder],
    [MIGRATION_METHODS.join(' '), isRunner],
  ],
};
