/** A specifier for each conftest.py above a file, nearest first. */
export const CONFTESTS = '(conftests)';
