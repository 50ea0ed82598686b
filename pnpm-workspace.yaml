packages:
  - packages/*
  - apps/*
ignoredBuiltDependencies:
  - "@swc/core"
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
