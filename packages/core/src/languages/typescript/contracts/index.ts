import { type ContractReader, type Contracts, emptyContracts } from '../../../model/contracts.js';
import { lazyModule } from '../../../support/lazy.js';
import { escapeRegExp } from '../../../support/reg-exp.js';
import type { FileContext } from '../extract/context.js';
import { extractorWith } from '../extract/index.js';
import { readDeclarations } from './declarations.js';
import { readUses } from './uses.js';

const libraries = lazyModule<typeof import('@ts-morph/common')>('@ts-morph/common');
const OF_NODE = /^(require|module|exports|__dirname|__filename|NodeJS|JSX|React)$/;

/** The platform's declarations are megabytes of text, which only a name that has lost its binding is worth loading. */
function isGlobal(name: string): boolean {
  if (name in globalThis || OF_NODE.test(name)) return true;
  const declared = new RegExp(`^(declare (var|function|namespace)|interface|type) ${escapeRegExp(name)}\\b`, 'm');
  return libraries()
    .getLibFiles()
    .some(({ text }) => declared.test(text));
}

function readContracts(file: FileContext): Contracts {
  const contracts = emptyContracts(/\.[cm]?tsx?$/.test(file.path));
  readDeclarations(file, contracts);
  readUses(file, contracts);
  return contracts;
}

export function loadContracts(): ContractReader {
  const results: Contracts[] = [];
  const extract = extractorWith([{ finish: (file) => results.push(readContracts(file)) }], true);
  return {
    read(path, text) {
      const { references } = extract(path, text);
      return { ...(results.pop() as Contracts), references };
    },
    isGlobal,
    isUniversal: (name) => name in Object.prototype,
  };
}
