// The packages' exports, read from their built declarations by the type checker. Only shapes are written down, so the
// facts stay the same when a file moves, a parameter or a private type is renamed, or an inferred type is spelled out.
import { join } from 'node:path';
import { Project, ts } from 'ts-morph';
import { publishedPackages } from '../workspace.mjs';
import { fact, keyStep } from './facts.mjs';

/** The package whose types are promised. The others promise their names. */
const LIBRARY = '@cograph/core';

const has = ({ flags }, wanted) => (flags & wanted) !== 0;
const membersOf = (type) => (type.isUnion() ? type.types : [type]);
const isAbsent = (type) => has(type, ts.TypeFlags.Undefined | ts.TypeFlags.Void);
const isForeign = (symbol) =>
  symbol?.declarations?.every((node) => node.getSourceFile().fileName.includes('/node_modules/')) ?? false;
const isHidden = ({ valueDeclaration: node, name }) =>
  name.startsWith('#') || (node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);

/** Gives the facts of a type. `named` lists the exported types, which are named wherever they are used. */
function describer(checker, named) {
  const isList = (type) => checker.isArrayType(type) || checker.isTupleType(type);
  /** Such as `Promise<T>` or `AbortSignal`. `Partial<T>` and its kin have no name of this kind, and are spelled out. */
  const isBuiltIn = ({ symbol }) => isForeign(symbol) && has(symbol, ts.SymbolFlags.Interface | ts.SymbolFlags.Class);
  const isShape = (type) =>
    has(type, ts.TypeFlags.Object | ts.TypeFlags.Intersection) && !isList(type) && !isBuiltIn(type);

  function typeOfSlot(symbol, isOptional) {
    return membersOf(checker.getTypeOfSymbol(symbol)).filter((member) => !(isOptional && isAbsent(member)));
  }

  function* signature(place, { parameters }, trail) {
    for (const [at, parameter] of parameters.entries()) {
      const node = parameter.valueDeclaration;
      const isOptional = Boolean(node.dotDotDotToken) || checker.isOptionalParameter(node);
      const step = `(${node.dotDotDotToken ? '...' : ''}${at})${isOptional ? '?' : ''}`;
      yield* use(place + step, typeOfSlot(parameter, isOptional), trail);
    }
  }

  /** The object types of one union, together: a key that only some of them have is optional. */
  function* shapes(place, types, trail) {
    const slots = types.flatMap((type) => checker.getPropertiesOfType(type));
    const ours = slots.filter((slot) => !isHidden(slot) && !isForeign(slot));
    for (const key of new Set(ours.map(({ name }) => name))) {
      const found = ours.filter(({ name }) => name === key);
      const isOptional = found.length < types.length || found.some((slot) => has(slot, ts.SymbolFlags.Optional));
      const members = found.flatMap((slot) => typeOfSlot(slot, isOptional));
      yield* use(place + keyStep(key, isOptional), [...new Set(members)], trail);
    }
    for (const type of types) {
      for (const { keyType, type: item } of checker.getIndexInfosOfType(type))
        yield* use(`${place}[${checker.typeToString(keyType)}]`, membersOf(item), trail);
      for (const call of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
        yield* signature(place, call, trail);
        yield* use(`${place}() ->`, membersOf(call.getReturnType()), trail);
      }
    }
  }

  function* single(place, type, trail) {
    if (checker.isTupleType(type)) {
      for (const item of checker.getTypeArguments(type)) yield* use(`${place}[]`, membersOf(item), trail);
    } else if (isList(type)) {
      yield* use(`${place}[]`, membersOf(checker.getTypeArguments(type)[0]), trail);
    } else if (isBuiltIn(type)) {
      const { name } = type.symbol;
      const items = type.target?.typeParameters ? checker.getTypeArguments(type) : [];
      if (name === 'Promise') return yield* use(`${place} await`, membersOf(items[0]), trail);
      yield fact(place, name);
      for (const [at, item] of items.slice(0, type.target?.typeParameters?.length).entries())
        yield* use(`${place}<${at}>`, membersOf(item), trail);
    } else {
      const isGeneric = type.isTypeParameter();
      yield fact(place, isGeneric ? 'generic' : isAbsent(type) ? 'undefined' : checker.typeToString(type));
    }
  }

  /** Spells out the members of a union. `trail` has the object types that are being spelled out around it. */
  function* spell(place, members, trail) {
    const truths = members.filter((member) => has(member, ts.TypeFlags.BooleanLiteral));
    if (truths.length === 2) yield fact(place, 'boolean');
    for (const member of members) {
      if (!isShape(member) && !(truths.length === 2 && truths.includes(member))) yield* single(place, member, trail);
    }
    const objects = members.filter(isShape);
    if (objects.some((type) => trail.includes(type))) return yield fact(place, 'recursive');
    const inner = [...shapes(place, objects, [...trail, ...objects])];
    yield* objects.length > 0 && inner.length === 0 ? [fact(place, 'object')] : inner;
  }

  /** The same, but an exported type among the members goes by its name. */
  function* use(place, members, trail) {
    let rest = members;
    for (const { name, type } of named) {
      if (!membersOf(type).every((member) => rest.includes(member))) continue;
      yield fact(place, name);
      rest = rest.filter((member) => !membersOf(type).includes(member));
    }
    yield* spell(place, rest, trail);
  }

  return (place, type) => [...spell(place, membersOf(type), [])];
}

function exportsOf(checker, file) {
  const resolve = (symbol) => (has(symbol, ts.SymbolFlags.Alias) ? checker.getAliasedSymbol(symbol) : symbol);
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(file))
    .map((symbol) => ({ name: symbol.name, symbol: resolve(symbol) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function typeFacts(checker, exported) {
  const types = exported
    .filter(({ symbol }) => has(symbol, ts.SymbolFlags.Type))
    .map(({ name, symbol }) => ({ name, type: checker.getDeclaredTypeOfSymbol(symbol) }));
  // Widest first, so that a union is named before any of its members. An alias of `string` must not name every string.
  const named = types
    .filter(({ type }) => type.isUnionOrIntersection() || has(type, ts.TypeFlags.Object))
    .sort((a, b) => membersOf(b.type).length - membersOf(a.type).length);
  const describe = describer(checker, named);
  const values = exported.filter(({ symbol }) => has(symbol, ts.SymbolFlags.Value));
  return [
    ...types.flatMap(({ name, type }) => describe(name, type)),
    ...values.flatMap(({ name, symbol }) =>
      describe(has(symbol, ts.SymbolFlags.Type) ? `typeof ${name}` : name, checker.getTypeOfSymbol(symbol)),
    ),
  ];
}

/**
 * `entries` maps what a program imports, such as `@cograph/tools/text`, to its declaration file. `lib` declares the
 * globals that they use; the DOM's is there for `AbortSignal`.
 */
export function declarationFacts(entries, lib = ['lib.es2023.d.ts', 'lib.dom.d.ts']) {
  const project = new Project({
    compilerOptions: {
      strict: true,
      target: ts.ScriptTarget.ES2023,
      module: ts.ModuleKind.NodeNext,
      moduleResolution: ts.ModuleResolutionKind.NodeNext,
      lib,
      types: [],
    },
  });
  const files = Object.entries(entries).map(([name, path]) => [name, project.addSourceFileAtPath(path)]);
  const checker = project.getTypeChecker().compilerObject;
  return files.flatMap(([specifier, file]) => {
    const exported = exportsOf(checker, file.compilerNode);
    const names = exported.flatMap(({ name, symbol }) =>
      ['Type', 'Value']
        .filter((kind) => has(symbol, ts.SymbolFlags[kind]))
        .map((kind) => fact(`${specifier} exports ${name}`, kind.toLowerCase())),
    );
    return specifier === LIBRARY ? [...names, ...typeFacts(checker, exported)] : names;
  });
}

export function libraryFacts(checkout) {
  const entries = publishedPackages(checkout).flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports ?? {})
      .filter(([subpath, target]) => target.types && !subpath.startsWith('./internal'))
      .map(([subpath, target]) => [manifest.name + subpath.slice(1), join(folder, target.types)]),
  );
  return declarationFacts(Object.fromEntries(entries));
}
