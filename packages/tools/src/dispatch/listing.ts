import { z } from 'zod';
import type { Tool } from '../tool.js';

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  additionalProperties?: JsonSchema | boolean;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  [keyword: string]: unknown;
}

type ObjectSchema = JsonSchema & { type: 'object' };
type Side = 'input' | 'output';

/** A tool as clients see it. */
export interface ToolListing {
  name: string;
  title: string;
  description: string;
  inputSchema: ObjectSchema;
  outputSchema?: ObjectSchema;
  annotations: { readOnlyHint: boolean; destructiveHint?: boolean; idempotentHint?: boolean; openWorldHint: boolean };
}

/** Some clients refuse `$schema`. The rest are limits that the dispatcher enforces and a model has no use for. */
const UNLISTED = ['$schema', 'propertyNames', 'minLength', 'maxLength', 'maxItems'];

/**
 * Some model providers refuse unions, even `"type": ["string", "null"]`. An input lists its first form, though every
 * form is accepted. An output must describe every value, so it says less.
 */
function withoutUnion(schema: JsonSchema, side: Side, required: boolean): JsonSchema {
  const { anyOf, oneOf, ...rest } = schema;
  const members = anyOf ?? oneOf ?? (Array.isArray(rest.type) ? rest.type.map((type) => ({ type })) : undefined);
  if (!members) return schema;
  const { type: _types, ...shared } = rest;
  const forms = members.filter((member) => member.type !== 'null');
  if (side === 'output' && members.length > 1) return shared;
  const first = { ...withoutUnion(forms[0] ?? {}, side, required), ...shared };
  // Null is mentioned only where the argument cannot be left out instead, and as OpenAPI spells it.
  return required && forms.length < members.length ? { ...first, nullable: true } : first;
}

/** A model that is held to the listed type cannot send null, so the dispatcher takes an empty string for it. */
function withEmptyForNull(argument: JsonSchema): JsonSchema {
  if (!argument.nullable || argument.type !== 'string') return argument;
  return { ...argument, description: `${argument.description ?? ''} An empty string counts as null.`.trim() };
}

function simplify(original: JsonSchema, side: Side, required = true): JsonSchema {
  const { properties, items, additionalProperties, ...schema } = withoutUnion(original, side, required);
  for (const keyword of UNLISTED) delete schema[keyword];
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.default === null) delete schema.default;
  if (properties) {
    schema.properties = Object.fromEntries(
      Object.entries(properties).map(([name, property]) => [
        name,
        simplify(property, side, schema.required?.includes(name) ?? false),
      ]),
    );
  }
  if ([schema.type].flat().includes('array')) schema.items = simplify(items ?? {}, side);
  // Objects stay open, so that a result may gain keys; only a record's value type is worth stating.
  if (typeof additionalProperties === 'object' && Object.keys(additionalProperties).length > 0) {
    schema.additionalProperties = simplify(additionalProperties, side);
  }
  return schema;
}

function schemaOf(shape: z.ZodObject, side: Side): ObjectSchema {
  const schema = z.toJSONSchema(shape, { io: side, cycles: 'throw', reused: 'inline', unrepresentable: 'any' });
  return { ...simplify(schema as JsonSchema, side), type: 'object' };
}

function inputSchemaOf(tool: Tool): ObjectSchema {
  const schema = schemaOf(tool.input, 'input');
  const listed = Object.entries(schema.properties ?? {}).map(([name, argument]) => [name, withEmptyForNull(argument)]);
  return { ...schema, properties: Object.fromEntries(listed) };
}

export function describeTool(tool: Tool): ToolListing {
  const writeHints = { destructiveHint: tool.access === 'delete', idempotentHint: tool.idempotent ?? false };
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: inputSchemaOf(tool),
    ...(tool.output && { outputSchema: schemaOf(tool.output, 'output') }),
    // The protocol reads the two write hints only for a tool that is not read-only.
    annotations: {
      readOnlyHint: tool.access === 'read',
      ...(tool.access !== 'read' && writeHints),
      openWorldHint: false,
    },
  };
}
