// From the names of files and folders to a route's paths.

export const withoutExtension = (path: string): string => path.replace(/\.\w+$/, '');

/** Each segment lists its spellings, among which an empty one says that it may be left out. */
export const pathsOf = (segments: readonly string[][]): string[] =>
  segments.reduce(
    (paths, spellings) => paths.flatMap((path) => spellings.map((one) => (one ? `${path}/${one}` : path))),
    [''],
  );

function spellingsOf(segment: string): string[] {
  if (/^\(.*\)$/.test(segment)) return [''];
  const plain = segment
    .replace(/\[+\.\.\.(\w*)[^\]]*\]+/g, (_, name: string) => `{${name || 'path'}*}`)
    .replace(/\[+([\w-]+)(?:=\w+)?\]+/g, '{$1}');
  return /^\[\[\w[^\]]*\]\]$/.test(segment) ? ['', plain] : [plain];
}

/** For folders that are written `(group)`, `[id]`, `[id=matcher]`, `[[optional]]` and `[...rest]`. */
export const bracketPaths = (folders: string): string[] => pathsOf(folders.split('/').map(spellingsOf));

/** As `bracketPaths`, where the file's own name is the last segment unless it is `index`. */
export const pagePaths = (stem: string): string[] => bracketPaths(stem.replace(/(^|\/)index$/, ''));
