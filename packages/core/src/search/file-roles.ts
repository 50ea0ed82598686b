// What a file is for, as far as its path tells.
import { isCode } from '../frameworks/registry.js';

export type FileRole = 'source' | 'test' | 'example' | 'legacy' | 'prose' | 'data' | 'generated';

const GENERATED =
  /(^|\/)([^/]*[.-]lock(\.(json|ya?ml))?|npm-shrinkwrap\.json|go\.sum)$|\.(snap|lockfile|log)$|(^|\/)__snapshots__\//;
const DATA = /\.(json[5cl]?|ndjson|geojson|ya?ml|toml|xml|csv|tsv|pot?|xlf|xliff|properties|ini|plist|har|stderr)$/i;
const PROSE = /\.(mdx?|svx|markdown|mdc|rst|txt|adoc)$|(^|\/)(licen[cs]e|notice|authors|changelog|changes|readme)$/i;
const TEST =
  /(^|\/)_*(tests?|specs?|e2e|testing|testdata|test[-_](suite|utils?|support|helpers?)|fixtures?|mocks?)_*\/|[._-](tests?|spec)\.\w+$|(^|\/)(conftest\.py|tests?[._][^/]*)$/i;
const EXAMPLE = /(^|\/)_*(examples?|samples?|demos?|bench(es|marks?)?|playground|docs?(_src)?)\/|\.stories\.\w+$/i;
const LEGACY =
  /(^|\/)_*(legacy|deprecated|compat|vendor(ed)?|third[-_]party|migrations|generated)_*[/.]|\.(gen|generated|pb)\.\w+$/i;

const CATALOG =
  /\.(pot?|xlf|xliff|arb)$|(^|\/)_?(locales?|i18n|l10n|lang(uage)?s?|translations?|messages)([/._-].*)?\.(json|ya?ml|properties)$/i;

/** Whether it is a file of translations. */
export const isCatalog = (path: string): boolean => CATALOG.test(path);

export function roleOf(path: string): FileRole {
  if (GENERATED.test(path)) return 'generated';
  if (!isCode(path) && DATA.test(path)) return 'data';
  if (PROSE.test(path)) return 'prose';
  if (TEST.test(path)) return 'test';
  if (EXAMPLE.test(path)) return 'example';
  return LEGACY.test(path) ? 'legacy' : 'source';
}
