// `AutoMigrate`, and the migrator's changes of structure.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse } from '../../model/schema.js';
import { HOLE, type Traced } from '../../model/traced.js';
import { chainOf, linksNamed } from './chains.js';
import { type Subject, subjectOfStruct, unknownModel } from './subjects.js';
import { structsOf } from './types.js';

export const MIGRATES = /^(AutoMigrate|(Create|Drop|Rename)Table(IfExists)?|(Add|Alter|Modify|Drop|Rename)Column)$/;

function columnsOf(name: string, [first = '', second = '']: readonly (string | undefined)[]): ColumnUse {
  if (name === 'RenameColumn') return { drops: [first], writes: [second] };
  return name === 'DropColumn' ? { drops: [first] } : { writes: [first] };
}

export function readMigration(file: FrameworkFile, call: Call): void {
  const { name } = call;
  const chain = chainOf(file, [call.value]);
  // The first version has `db.Model(&User{}).DropColumn("age")`, and both have `db.Table("old").AutoMigrate(&User{})`.
  const named = linksNamed(chain, name.endsWith('Column') ? /^Model$/ : /^Table$/)[0]?.args ?? [];
  const args = [...named, ...call.args];
  const subjectsOf = (value: Traced): Subject['on'][] => {
    const structs = structsOf(file, [value]).map((struct) => subjectOfStruct(file, struct).on);
    return structs.length > 0 || file.texts(value).includes(HOLE) ? structs : [{ table: value }];
  };
  const isOfColumn = name.endsWith('Column');
  const texts = isOfColumn ? args.slice(1).map(file.text) : [];
  const isNamed = texts[0] && (texts[1] || name !== 'RenameColumn');
  const columns = isNamed ? { ...columnsOf(name, texts), isNarrow: true } : {};
  for (const subjects of args.slice(0, isOfColumn || named.length > 0 ? 1 : undefined).map(subjectsOf)) {
    for (const on of subjects)
      file.query(call, { on, access: name === 'CreateTable' ? 'create' : 'alter', ...columns });
    if (subjects.length === 0) unknownModel(file, call);
  }
}
