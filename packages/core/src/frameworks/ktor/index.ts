import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { readClients } from './clients.js';
import { readRoutes } from './routes.js';

/** These send or take a value, whose properties run with its class, or run their lambda at once. */
const PASSIVE =
  /^(respond\w*|receive\w*|setBody|body|Resource|testApplication|application|createClient|HttpClient|embeddedServer)$/;

export const ktor: Framework = {
  name: 'Ktor',
  reads:
    'The `routing` DSL with the functions that extend `Route`, typed resources, and the requests of `HttpClient` and `testApplication`.',
  languages: ['Kotlin'],
  imports: /^io\.ktor\./,
  isApplication: ({ manifest }) => /io\.ktor\.plugin|plugins\.ktor|\bEngineMain\b/.test(manifest),
  read(file) {
    readRoutes(file);
    if (file.imports.some(({ specifier }) => /^io\.ktor\.(client|server\.(testing|response))/.test(specifier)))
      readClients(file);
  },
  isInert: ({ module, name }) => module.startsWith('io.ktor.') && PASSIVE.test(lastWord(name)),
};
