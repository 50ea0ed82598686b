// What `application.properties` and `application.yml` say about paths.

import { joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { HOLE } from '../../model/traced.js';

/** Dotted keys and their plain values. Of YAML only the first document is read, since the others are for profiles. */
function entriesOf(text: string, isYaml: boolean): [string, string][] {
  const above: { indent: number; key: string }[] = [];
  const [first = ''] = text.replace(/^---.*/, '').split(/^#?---/m);
  return first.split(/\r?\n/).flatMap((line): [string, string][] => {
    const [, space = '', key, value = ''] = /^(\s*)([\w.-]+)\s*[=:](.*)$/.exec(line) ?? [];
    if (!key) return [];
    while (above.length > 0 && (above.at(-1)?.indent ?? 0) >= space.length) above.pop();
    const whole = [...above.map((outer) => outer.key), key].join('.');
    if (isYaml) above.push({ indent: space.length, key });
    return [
      [
        whole,
        value
          .replace(/\s#.*/, '')
          .trim()
          .replace(/^(["'])(.*)\1$/, '$2'),
      ],
    ];
  });
}

function settingsOf(file: FrameworkFile): Map<string, string> {
  const { workspace } = file;
  const folder = joinPath(file.packageFolder(), 'src/main/resources');
  return workspace.memo(`spring settings ${folder}`, () => {
    const paths = ['yaml', 'yml', 'properties'].map((ending) => joinPath(folder, `application.${ending}`));
    return new Map(
      paths
        .filter((path) => workspace.has(path))
        .flatMap((path) => entriesOf(workspace.read(path) ?? '', !path.endsWith('.properties'))),
    );
  });
}

const PLACEHOLDER = /\$\{([^{}:]+)(?::([^{}]*))?\}/g;

/** Fills in `${key:default}`, in the text and in the setting that it names. */
export function withSettings(file: FrameworkFile, text: string): string {
  const fill = (written: string): string =>
    written.replace(PLACEHOLDER, (_, key: string, fallback?: string) => settingsOf(file).get(key) ?? fallback ?? HOLE);
  return fill(fill(text));
}

const BASE_KEYS = ['server.servlet.context-path', 'spring.mvc.servlet.path', 'spring.webflux.base-path'];

/** What stands ahead of every route of the file's module. */
export const contextPathOf = (file: FrameworkFile): string =>
  BASE_KEYS.map((key) => withSettings(file, settingsOf(file).get(key) ?? '').replace(/\/$/, '')).join('');
