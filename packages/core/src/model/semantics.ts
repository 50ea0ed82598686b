// What the linker has to know of a language. Each language states all of it, so the linker never asks which one it has.

export interface Semantics {
  /**
   * Languages of one family call each other's methods, as TypeScript and JavaScript do. A call of `save` on a value of
   * unknown type may mean any `save` in the family, and none outside it.
   */
  family: string;
  members: MemberSemantics;
  modules: ModuleSemantics;
  types: TypeSemantics;
  collections: CollectionSemantics;
  standardValues: StandardValues;
}

export interface MemberSemantics {
  /**
   * `prototype`: a class and its instances are separate objects, any variable may have members, and every field is a
   * symbol. `nominal`: members belong to a declared type, and fields are listed in its `type` and `value`.
   */
  lookup: 'prototype' | 'nominal';
  /** The name of the method that sets up a new instance, if there is one. It may follow from its type's name. */
  constructorName?: string | ((type: string) => string);
  /**
   * The types of a call's arguments choose among overloads and give a generic method its type arguments. Where the
   * receiver has no such method, the `extension`s in the file's open scopes are tried.
   */
  bindsByTypes?: boolean;
  /** A task or a nullable stands for its value, so these members give their holder, unless its type declares one. */
  unwraps?: RegExp;
  /** Reading a property may run code, so one on a value of unknown type may mean any property of that name. */
  hasComputedProperties?: boolean;
  /** A subclass's constructor overrides that of its base, as `__init__` does. In Java it replaces nothing. */
  overridesConstructors: boolean;
  /** A field and a method may share a name, and code tells them apart by how it is written. */
  fieldsStandApart?: boolean;
  /**
   * Whether a member at the end of an external path, such as `Pattern.compile`, is a type or belongs to one. What is
   * neither may hold one of the project's objects, as `request.user` does.
   */
  isStatic(name: string, holderName: string): boolean;
  /** Where the project can add methods to foreign types: the key under which it provides those of one name. */
  foreignMemberKey?(name: string): string;
  /** Where code may use a pair of methods as a property: their names, as `getName` and `setName` for `name`. */
  accessorsOf?(property: string): { getters: string[]; setter: string };
}

export interface ModuleSemantics {
  /** The export that a wildcard re-export leaves out, and that means the module itself when it has no such export. */
  defaultExport?: string;
  /** Naming a declaration brings in its file, with or without an import statement. */
  usesLoad: boolean;
  /** A file may name its own package, as `from . import sibling` in an `__init__.py` does. That is no cycle. */
  importsOwnPackage: boolean;
  /** A specifier that resolves to nothing may be a bundler's alias for one of the project's files. */
  hasAliases: boolean;
  /** A running program can load a module by its name, so a file that nothing imports may be in use all the same. */
  loadsByName: boolean;
  /** The specifier of a module's member that may be a module itself: `a.b` for `b` in `a`. */
  submodule?(specifier: string, name: string): string;
  /**
   * Where a scope is too wide to be opened whole: the specifier of the files that declare one name in it. `variant` is a
   * number of type parameters, or `extension`.
   */
  scopedName?(scope: string, name: string, variant: string): string;
}

export interface TypeSemantics {
  /** Interfaces and type aliases are gone at run time, so that naming one runs nothing. */
  erased: boolean;
  /** A type satisfies an interface without naming it. */
  structural: boolean;
  /** A namespace is an object that is built at run time, not a mere prefix of names. */
  namespacesAreValues: boolean;
}

export interface CollectionSemantics {
  /** The methods of a collection that give one of its elements, such as `pop`. */
  givesElement?: RegExp;
  /** Those that give a collection of the same elements, such as `filter`. */
  givesSame?: RegExp;
  /** The members of a foreign generic type that hold a value of its one type argument, as `Value` does. */
  holdsTypeArgument?: RegExp;
  /** Where an object can serve as a dictionary: whether `users.name` is an entry, as opposed to a built-in method. */
  isEntry?(name: string): boolean;
  /** A type can be defined as a collection. See `UNDERLYING_LIST`. */
  definesCollections: boolean;
}

/** The calls of a standard library that give one of its own values, so that no method called on it is the project's. */
export interface StandardValues {
  /** Tested on the dotted path of what is called: `os.Open`. */
  madeBy: RegExp;
  /** The members of such a value that give another. Any other may hand back what a callback returned, as `map` does. */
  keptBy: RegExp;
  /** Whether a method is so common on built-in values, as `get` or `then` is, that its name alone says nothing. */
  isCommonMethod?(name: string): boolean;
}

/** The symbol that sets up a new instance of a type, whether or not the type declares it. */
export function constructorOf({ members: { constructorName: name } }: Semantics, type: string): string {
  return `${type}.${typeof name === 'function' ? name(type.slice(type.lastIndexOf('.') + 1)) : name}`;
}

/** `symbol` may have a path and `#` before it. */
export function namesConstructor(semantics: Semantics, symbol: string): boolean {
  const own = symbol.slice(symbol.lastIndexOf('#') + 1);
  return (
    semantics.members.constructorName !== undefined && own === constructorOf(semantics, own.replace(/\.[^.]*$/, ''))
  );
}

/** For a format that has no members or modules to bind, such as a manifest or a schema. */
export const NO_SEMANTICS: Semantics = {
  family: '',
  members: { lookup: 'nominal', overridesConstructors: false, isStatic: () => false },
  modules: { usesLoad: false, importsOwnPackage: false, hasAliases: false, loadsByName: false },
  types: { erased: true, structural: false, namespacesAreValues: false },
  collections: { definesCollections: false },
  standardValues: { madeBy: /(?!)/, keptBy: /(?!)/ },
};
