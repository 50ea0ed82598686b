import type { Receiver } from '../../model/handovers.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { readAccessors } from './accessors.js';
import { mayUseSpring } from './annotations.js';
import { readBeans } from './beans.js';
import { readClients, valueOfCall } from './clients.js';
import { readEvents } from './events.js';
import { readRoutes } from './routes.js';

/** These describe a parameter, wrap a call that the project makes, or run a method as its bean is made. */
const PASSIVE =
  /^(Autowired|Qualifier|Value|Lazy|Primary|Order|Profile|Scope|Import|PostConstruct|PreDestroy|Transactional|Async|Cache(able|Evict|Put)|EnableCaching|PathVariable|Request(Param|Body|Header|Part|Attribute)|CookieValue|Response(Body|Status)|CrossOrigin|Valid|Validated)$/;

/** These pass an object on to a view or a serialiser, which `accessors.ts` and the templates account for. */
const SENDS = /^(add(Object|Attribute|FlashAttribute)|ok|body|ResponseEntity|ModelAndView)$/;

/** These take only a class's name, or note it for a native image. */
const NAMES_CLASS = /^(ToStringCreator|registerType)$/;

/** A validator runs only for the code that sets it on a binder or starts its bean, and hints only when an image is built. */
const RUNS_FOR_USERS = /^(Validator|setValidator|addValidators|RuntimeHintsRegistrar|ImportRuntimeHints)$/;
const BINDING_OR_HINTS = /^org\.springframework\.(validation|web\.bind|aot\.hint|context\.annotation)$/;

function isInert({ kind, module, name }: Receiver): boolean {
  if (BINDING_OR_HINTS.test(module) && RUNS_FOR_USERS.test(lastWord(name))) return true;
  if (kind === 'argument')
    return (
      module.startsWith('org.springframework.') && [SENDS, NAMES_CLASS].some((names) => names.test(lastWord(name)))
    );
  const isKnown = /^(global$|org\.springframework\.|jakarta\.|javax\.)/.test(module);
  return kind === 'decorator' && isKnown && PASSIVE.test(lastWord(name));
}

/** It reads every file, since an annotation that is written in full needs no import. */
export const spring: Framework = {
  name: 'Spring',
  reads:
    'Controllers with their advice and filters; MockMvc, RestTemplate, WebClient, RestClient and Feign; components and the tests that start them; events.',
  languages: ['Java', 'Kotlin'],
  isApplication: ({ manifest }) => /spring-boot-maven-plugin|org\.springframework\.boot['"]/.test(manifest),
  read(file) {
    const isSpring = mayUseSpring(file);
    if (isSpring) readRoutes(file);
    readAccessors(file, isSpring ? readBeans(file) : new Set());
    readEvents(file);
    readClients(file);
  },
  valueOfCall,
  isInert,
};
