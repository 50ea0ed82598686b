// Pydantic runs a model's validators and serializers whenever the model is used. Marshmallow and attrs name theirs alike.

import type { Framework } from '../framework.js';

export const pydantic: Framework = {
  name: 'Pydantic',
  languages: ['Python'],
  isInert: ({ module }) => /^(pydantic|marshmallow|attrs?)(\.|$)/.test(module),
  hooks: { Python: async () => ({ hookDecorators: /validat|serializer/ }) },
};
