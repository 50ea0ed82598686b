/** What follows the last dot: `Cart` in `shop.model.Cart`, or the whole of a name that has none. */
export const lastWord = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
