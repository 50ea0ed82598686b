import type { Framework } from '../framework.js';

export const thymeleaf: Framework = { name: 'Thymeleaf', languages: ['Java'] };
