// Finds a tool's settings in a config that is JSON, package.json among them.
import { nameOf } from '../../files/paths.js';
import { declaredRange } from '../../languages/typescript/resolve/packages.js';
import type { FileFacts } from '../../model/facts.js';
import { isRecord } from '../../support/collections.js';
import { recordSettings } from './rules.js';
import { settingKind, TEST_SECTIONS, TOOLS, type Tool, toolOf } from './tools.js';
import { type Setting, valueOfJson } from './values.js';

function settingsIn(tool: Tool, json: unknown, keys: string[]): Setting[] {
  if (!isRecord(json) && !Array.isArray(json)) return [];
  return Object.entries(json).flatMap(([key, value]): Setting[] => {
    const kind = settingKind(tool, keys.at(-1) ?? '', key);
    if (!kind) return settingsIn(tool, value, [...keys, key]);
    return [{ kind, value: [valueOfJson(value)], line: 1, isForTests: keys.some((one) => TEST_SECTIONS.has(one)) }];
  });
}

export function readJsonConfig(facts: FileFacts, path: string, _text: string, json: Record<string, unknown>): void {
  const own = toolOf(path);
  if (own) recordSettings(facts, path, own, settingsIn(own, json, []));
  if (nameOf(path) !== 'package.json') return;
  for (const tool of TOOLS) {
    const section = tool.manifestKey === undefined ? undefined : json[tool.manifestKey];
    const isInUse = section ?? (tool.dependency && declaredRange([{ folder: '', manifest: json }], tool.dependency));
    if (isInUse) recordSettings(facts, path, tool, settingsIn(tool, section, []));
  }
}
