// Django's naming rules, and the keys under which files tell each other of models.

import type { SymbolRef } from '../../model/traced.js';

export const Key = {
  /** Provides what a class says of itself and does not hand down: `abstract`, `proxy`, and `fields` if it has Django's. */
  traits: ({ path, symbol }: SymbolRef): string => `django model ${path}#${symbol}`,
  /** Provides a model's `db_table`, for the migrations of its app. */
  table: (appFolder: string, model: string): string => `django table ${appFolder}#${model.toLowerCase()}`,
  /** Provides `installed` or `imported`, for one of Django's own apps. */
  app: (module: string): string => `django app ${module}`,
  /** Provided by each file with a model, since a reusable app has no settings to show that it is Django's. */
  anyModel: 'django models',
  userModel: 'django user model',
} as const;

export const MANAGER = /^(objects|\w+_objects|_default_manager|_base_manager)$/;
export const GIVES_ROW = /^a?(get|create|create_(super)?user|first|last|latest|earliest|get_by_natural_key)$/;
export const GIVES_ROWS =
  /^(all|filter|exclude|order_by|reverse|distinct|annotate|alias|only|defer|using|extra|(select|prefetch)_related|select_for_update|iterator)$/;

const LOOKUP =
  /__(i?(exact|contains|startswith|endswith|regex)|in|[gl]te?|range|isnull|search|overlap|has_(any_)?keys?)$/;

/** `author.name` for `-author__name__iexact`. The admin puts `^`, `=` or `@` before a name that it searches. */
export const pathOfLookup = (lookup: string): string =>
  lookup
    .replace(/^[-^=@$]/, '')
    .replace(LOOKUP, '')
    .replaceAll('__', '.');

export function appFolderOf(path: string): string {
  const inside = /^(.*)\/(models|migrations)(\/.*|\.py)$/.exec(path);
  return inside?.[1] ?? path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export const tableOf = (app: string, model: string): string => [app, model.toLowerCase()].filter(Boolean).join('_');

/** An alias of each model that builds on this abstract one, or has this manager. */
export const servedBy = ({ path, symbol }: SymbolRef): string => `served by ${path}#${symbol}`;
