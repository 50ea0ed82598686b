// The names of the types that the client has for one block of the schema.
import { type Block, fieldsOf, isModel, SCALAR } from './blocks.js';

const words = (text: string): string[] => text.split(/\s+/);

const OF_MODEL = words(`Model Delegate GetPayload Select SelectScalar Include Omit ScalarFieldEnum WhereInput
  WhereUniqueInput ScalarWhereInput ListRelationFilter RelationFilter ScalarRelationFilter OrderByWithRelationInput
  OrderByWithAggregationInput CreateInput UncheckedCreateInput CreateManyInput UpdateInput UncheckedUpdateInput
  UpdateManyMutationInput UncheckedUpdateManyInput DefaultArgs FindManyArgs FindFirstArgs FindFirstOrThrowArgs
  FindUniqueArgs FindUniqueOrThrowArgs CreateArgs CreateManyArgs UpdateArgs UpdateManyArgs UpsertArgs DeleteArgs
  DeleteManyArgs CountArgs AggregateArgs GroupByArgs`);
const WITHOUT_RELATION = words(`Create UncheckedCreate Update UncheckedUpdate CreateOrConnect CreateNestedOne
  CreateNestedMany`);

export function generatedNames(block: Block): string[] {
  const { name, keyword } = block;
  if (keyword === 'enum') return [`Enum${name}Filter`, `Enum${name}NullableFilter`];
  if (!isModel(block)) return [];
  const relations = fieldsOf(block)
    .filter(({ type }) => !SCALAR.test(type))
    .map((field) => field.name.charAt(0).toUpperCase() + field.name.slice(1));
  return [
    ...OF_MODEL.map((ending) => name + ending),
    ...relations.flatMap((relation) => WITHOUT_RELATION.map((verb) => `${name}${verb}Without${relation}Input`)),
    ...relations.map((relation) => `${name}CreateMany${relation}Input`),
  ];
}
