packages:
  - packages/*
  - apps/*
ignoredBuiltDependencies:
  - "@swc/core"
  - "@tree-sitter-grammars/tree-sitter-kotlin"
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
