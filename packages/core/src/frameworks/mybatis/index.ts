import type { Receiver } from '../../model/handovers.js';
import { NO_SEMANTICS } from '../../model/semantics.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { extractMapper } from './format.js';
import { readMappers } from './mappers.js';
import { readMapperFile } from './statements.js';

const DESCRIBING = /^(Mapper|Select|Insert|Update|Delete|Param|Options|MapKey)$/;

const isInert = ({ kind, module, name }: Receiver): boolean =>
  kind === 'decorator' && module === 'org.apache.ibatis.annotations' && DESCRIBING.test(lastWord(name));

export const myBatis: Framework = {
  name: 'MyBatis',
  readsData:
    "The statements of XML mappers, with `<include>` and every branch of the dynamic tags, tied to their interface's methods. `@Select` and its like.",
  languages: ['Java', 'Kotlin', 'MyBatis'],
  formats: [
    {
      name: 'MyBatis',
      depth: 'data',
      extensions: ['.xml'],
      holdsCode: (_path, text) => /<mapper\s+namespace\s*=/.test(text),
      semantics: NO_SEMANTICS,
      load: async () => extractMapper,
    },
  ],
  read: (file) => (file.language === 'MyBatis' ? readMapperFile(file) : readMappers(file)),
  isInert,
};
