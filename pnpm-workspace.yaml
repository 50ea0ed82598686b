packages:
  - packages/*
  - apps/*
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
