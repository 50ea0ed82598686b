// Runs turbo with its telemetry off, which only the environment can ask for.
process.env.TURBO_TELEMETRY_DISABLED = '1';
await import('turbo/bin/turbo');
