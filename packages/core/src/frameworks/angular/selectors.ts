// The names by which a template finds a component, a directive or a pipe: `tag`, `[attribute]`, `.class` and `|pipe`.

export const declarableKey = (name: string): string => `angular ${name}`;

/** Each alternative is filed under its most telling part, so `button[appHelp]` is found wherever `appHelp` stands. */
export function keysOfSelector(selector: string): string[] {
  return selector
    .replace(/:not\([^)]*\)/g, '')
    .split(',')
    .flatMap((one) => {
      const attributes = [...one.matchAll(/\[([\w.-]+)/g)].map(([, name]) => `[${name}]`);
      return attributes.length > 0 ? attributes : (/\.[\w-]+/.exec(one)?.[0] ?? /[\w-]+/.exec(one)?.[0] ?? []);
    });
}
