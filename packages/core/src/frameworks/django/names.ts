/** A specifier for the files that set `ROOT_URLCONF`, and the key that each of them provides. */
export const SETTINGS = '(django settings)';

/** The key under which a model's file provides its table for a related manager of that name. */
export const relatedKey = (manager: string): string => `django related ${manager}`;
