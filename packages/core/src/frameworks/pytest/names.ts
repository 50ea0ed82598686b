/** A specifier for each conftest.py above a file, nearest first, and then the plug-ins that the config loads. */
export const CONFTESTS = '(conftests)';

/** The same, but only if `python_files` makes the file a test. Facts cannot tell, since they come from one file alone. */
export const CONFTESTS_IF_TEST = '(conftests of a test)';

/** The keys under which a conftest.py provides each of these lists. */
export const IGNORES = { collect_ignore: 'pytest ignored paths', collect_ignore_glob: 'pytest ignored globs' };
