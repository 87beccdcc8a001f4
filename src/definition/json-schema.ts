import { DefinitionDto } from './shape/definition-shape.js';
import { propertiesOf, type Property, type Shape } from './shape/property.js';

/** The JSON Schema with which editors complete and check definitions. */
export function definitionSchema(): object {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Dimkeeper dimension',
    ...objectSchema(DefinitionDto),
  };
}

function objectSchema(shape: Shape): object {
  const properties = [...propertiesOf(shape)];
  return {
    type: 'object',
    additionalProperties: false,
    required: properties.filter(([, { required }]) => required).map(([name]) => name),
    properties: Object.fromEntries(properties.map(([name, property]) => [name, propertySchema(property)])),
  };
}

function propertySchema({ description, schema, shape, named, default: usual, null: nulls }: Property): object {
  if (named) return { description, type: 'object', additionalProperties: objectSchema(named) };
  const inner = shape && objectSchema(shape);
  const values = !inner ? schema : schema.type === 'array' ? { ...schema, items: inner } : inner;
  return { description, default: usual, ...(nulls === 'kept' ? { anyOf: [values, { type: 'null' }] } : values) };
}
