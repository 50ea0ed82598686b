import type { Receiver } from '../../model/handovers.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { readControllers } from './controllers.js';
import { builderBehind, readMinimalApis } from './minimal-apis.js';
import { readServices } from './services.js';

/** These describe a parameter or a response, and call nothing. */
const DESCRIBES =
  /^(From(Body|Query|Route|Header|Form|(Keyed)?Services)|AsParameters|Bind(Required|Never)?|Produces\w*|Consumes|Authorize|AllowAnonymous|Tags|ApiExplorerSettings|NonAction)$/;
/** These name a class only to find an object of it, or to describe it. */
const NAMES_CLASS = /^(Get(Required)?(Keyed)?Services?|CreateLogger|Produces|Accepts)$/;

const isInert = ({ kind, name }: Receiver): boolean =>
  (kind === 'decorator' ? DESCRIBES : NAMES_CLASS).test(lastWord(name));

/** It reads every file, since a `global using` leaves no import in most of them. */
export const aspNet: Framework = {
  name: 'ASP.NET Core',
  reads:
    'Controllers with attribute routes, inherited and custom attributes too; minimal APIs and their groups; service registration; `WebApplicationFactory`.',
  languages: ['C#'],
  read(file) {
    readControllers(file);
    readMinimalApis(file);
    readServices(file);
  },
  valueOfCall: builderBehind,
  isInert,
};
