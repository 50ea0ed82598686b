// Languages whose declarations are found, so that search can return whole functions. They have no graph.
import type { Language } from '../../model/language.js';
import { NO_SEMANTICS } from '../../model/semantics.js';
import type { Kinds } from './extract.js';

const C_FAMILY: Kinds = {
  function_definition: 'function',
  preproc_function_def: 'function',
  class_specifier: 'class',
  struct_specifier: 'class',
  union_specifier: 'class',
  enum_specifier: 'enum',
  type_definition: 'type',
  alias_declaration: 'type',
};

const CURLY: Kinds = {
  class_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  method_declaration: 'function',
};

const PHP: Kinds = { ...CURLY, trait_declaration: 'class', function_definition: 'function' };
const RUBY: Kinds = { module: 'namespace', class: 'class', method: 'function', singleton_method: 'function' };

function language(name: string, grammar: string, extensions: string, kinds: Kinds, tests: RegExp): Language {
  return {
    name,
    depth: 'declarations',
    semantics: NO_SEMANTICS,
    extensions: extensions.split(' '),
    load: async () => (await import('./extract.js')).loadExtractor(grammar, kinds),
    isTest: (path) => tests.test(path),
  };
}

const C_TESTS = /(^|\/)test_[^/]*$|_(unit)?tests?\.\w+$/;

export const DECLARATION_LANGUAGES: readonly Language[] = [
  // The C++ grammar reads C too.
  language('C', 'cpp', '.c .h', C_FAMILY, C_TESTS),
  language('C++', 'cpp', '.cc .cpp .cxx .hh .hpp .hxx', C_FAMILY, C_TESTS),
  language('Ruby', 'ruby', '.rb .rake', RUBY, /_(test|spec)\.rb$/),
  language('PHP', 'php', '.php', PHP, /Test\.php$/),
  language('Shell', 'bash', '.sh .bash', { function_definition: 'function' }, /[._-]test\.(ba)?sh$/),
];
