// From the settings of any tool to one form of rule.
import { folderOf } from '../../files/paths.js';
import type { Rule, RuleList } from '../../languages/typescript/resolve/alias-rules.js';
import {
  ABOVE,
  COMPUTED,
  EMPTY_MODULE,
  isComputed,
  ROOT,
  RULES_KEY,
} from '../../languages/typescript/resolve/alias-rules.js';
import type { FileFacts } from '../../model/facts.js';
import { regExpOf } from './library.js';
import type { Tool } from './tools.js';
import {
  type Entry,
  entriesOf,
  isAbsolute,
  isKind,
  isUnknown,
  itemsOf,
  joinPaths,
  type Options,
  propertyOf,
  type Setting,
  textsOf,
  type Value,
} from './values.js';

const NOT_A_PATH = '^(?![./])';
const UNREAD: Rule = { pattern: COMPUTED, targets: [] };
const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** A target may be a list to try in turn, or an object by condition. */
function targetsOf(options: Options): string[] {
  const targets = options.flatMap((value): string[] => {
    if (isKind(value, 'list')) return targetsOf(value.items.flat());
    if (isKind(value, 'object')) return targetsOf(value.entries.flatMap(([, one]) => one));
    return value === false ? [EMPTY_MODULE] : textsOf([value]);
  });
  return [...new Set(targets)];
}

function patternRule(key: string, targets: string[]): Rule {
  return regExpOf(key) === COMPUTED ? UNREAD : { pattern: key, targets, replacesAll: true };
}

function aliasRule(key: Value, targets: string[]): Rule {
  if (key instanceof RegExp) return { pattern: key.source, flags: key.flags, targets };
  if (typeof key !== 'string' || key.includes(COMPUTED)) return UNREAD;
  const withTargets = (pattern: string, change: (target: string) => string): Rule => ({
    pattern,
    targets: targets.map(change),
  });
  // Babel's regular expressions write a group as `\1`.
  if (key.startsWith('^'))
    return patternRule(
      key,
      targets.map((target) => target.replace(/\\(\d)/g, '$$$1')),
    );
  if (key.includes('*'))
    return withTargets(`^${escaped(key).replace('\\*', '(.*)')}$`, (target) => target.replace('*', '$$1'));
  if (key.endsWith('/')) return withTargets(`^${escaped(key)}`, (target) => target.replace(/\/?$/, '/'));
  return {
    pattern: key.endsWith('$') && key !== '$' ? `^${escaped(key.slice(0, -1))}$` : `^${escaped(key)}(?=/|$)`,
    targets,
  };
}

/** Vite's and Rollup's `{ find, replacement }`, or webpack's `{ name, alias, onlyModule }`. */
function rulesOfItem(item: Value): Rule[] {
  const targets = targetsOf([...propertyOf(item, 'replacement'), ...propertyOf(item, 'alias')]);
  const end = propertyOf(item, 'onlyModule').includes(true) ? '$' : '';
  const keys = [...propertyOf(item, 'find'), ...textsOf(propertyOf(item, 'name')).map((name) => name + end)];
  return keys.map((key) => aliasRule(key, targets));
}

/** A key that is given twice keeps its first place, and its later value counts first. */
function merged(entries: Entry[]): [key: string, targets: string[]][] {
  const byKey = new Map<string, Options>();
  for (const [key, value] of entries) byKey.set(key, [...value, ...(byKey.get(key) ?? [])]);
  return [...byKey].map(([key, value]) => [key, targetsOf(value)]);
}

function folderList(folders: string[], place: (folder: string) => string, isFallback: boolean): RuleList {
  const known = folders.filter((folder) => !folder.includes('node_modules'));
  const targets = known
    .filter((folder) => !/\*/.test(folder) && !folder.includes(COMPUTED))
    .map((one) => `${place(one)}/`);
  const rules = targets.length > 0 ? [{ pattern: NOT_A_PATH, targets }] : [];
  return { rules: targets.length < known.length ? [...rules, UNREAD] : rules, isFallback };
}

function listsOf({ kind }: Setting, value: Value): RuleList[] {
  if (kind === 'patterns') return [{ rules: merged(entriesOf(value)).map(([key, to]) => patternRule(key, to)) }];
  if (kind === 'aliases') {
    const items = isUnknown(value) ? [] : itemsOf(value).flat();
    return [
      { rules: [...items.flatMap(rulesOfItem), ...merged(entriesOf(value)).map(([key, to]) => aliasRule(key, to))] },
    ];
  }
  const folders = targetsOf([value]);
  const fromRoot = (folder: string): string => (isAbsolute(folder) ? folder : `<rootDir>/${folder}`);
  if (kind === 'searchPaths') return [folderList(folders, fromRoot, true)];
  const above = (folder: string): string => (isAbsolute(folder) ? folder : `${ABOVE}/${folder}`);
  // Only a folder that comes before `node_modules` hides a package.
  const packages = Math.max(
    0,
    folders.findIndex((folder) => folder.endsWith('node_modules')),
  );
  return [folderList(folders.slice(0, packages), above, false), folderList(folders.slice(packages), above, true)];
}

/** What `<rootDir>` may stand for. A config with several projects has one for each. */
function rootsOf(path: string, settings: readonly Setting[]): string[] {
  const own = joinPaths(ROOT, folderOf(path));
  const written = settings.flatMap(({ kind, value }) => (kind === 'root' ? textsOf(value) : []));
  const roots = written
    .filter((root) => !root.includes(COMPUTED))
    .map((root) => root.replace('<rootDir>', `${own}/`))
    .map((root) => (isAbsolute(root) ? root : joinPaths(own, root)));
  return [...new Set([...roots, own])];
}

export function recordSettings(facts: FileFacts, path: string, tool: Tool, settings: readonly Setting[]): void {
  const roots = rootsOf(path, settings);
  const rooted = (target: string): string[] => {
    const rest = /^(?:<rootDir>\/?|\/)(.*)/s.exec(target)?.[1];
    return rest === undefined ? [target] : roots.map((root) => `${root}/${rest}`);
  };
  const provided = new Set<string>();
  const provide = (list: RuleList, isForTests: boolean): void => {
    const known = list.rules.filter((rule) => rule !== UNREAD);
    const whole: RuleList = {
      ...list,
      rules: known.map((rule) => ({ ...rule, targets: rule.targets.flatMap(rooted) })),
      isOpen: known.length < list.rules.length,
      isForTests: isForTests || tool.runsTests,
      resolvesFromConfig: tool.resolvesFromConfig,
    };
    if (list.rules.length > 0) provided.add(JSON.stringify(whole));
  };
  for (const setting of settings.filter(({ kind }) => kind !== 'root')) {
    const lists = setting.value.flatMap((value) => listsOf(setting, value));
    for (const list of lists) provide(list, setting.isForTests);
    if (lists.some(({ rules }) => rules.some((rule) => rule === UNREAD || rule.targets.some(isComputed)))) {
      const reason =
        'computes an alias or a module folder, so an import may lead to a file that seems unused (an alias can be set in cograph.json)';
      facts.unknowns.push({ code: 'computed_alias', line: setting.line, reason, scope: 'unimported' });
    }
  }
  provide(
    { rules: Object.entries(tool.defaults ?? {}).map(([key, to]) => aliasRule(key, [...to])), isFallback: true },
    false,
  );
  if (provided.size > 0) facts.provides.push([RULES_KEY, `[${[...provided].join()}]`]);
}
