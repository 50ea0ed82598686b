import type { Framework } from '../framework.js';
import { dotnetSuites } from './suites.js';

export const dotnetTest: Framework = {
  name: 'dotnet test',
  languages: ['C#'],
  runner: {
    name: 'dotnet',
    reads:
      'Each `.csproj` with its references; the test classes of xUnit, NUnit and MSTest, and their heirs; the runner in `global.json`',
    suites: dotnetSuites,
    driver: async () => (await import('./driver.js')).runDotnetTest,
  },
};
