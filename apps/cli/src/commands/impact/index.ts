import type { Command } from 'commander';

export function addImpactCommands(_program: Command): void {}
