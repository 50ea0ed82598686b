/** The form of a noun or a verb that goes with the amount. */
export const formFor = (amount: number, one: string, many = `${one}s`): string => (amount === 1 ? one : many);

/** `1 file`, `2 files`, or with the plural given, `2 memories`. */
export const plural = (amount: number, one: string, many?: string): string => `${amount} ${formFor(amount, one, many)}`;
