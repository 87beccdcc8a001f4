import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import {
  ArrayMinSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsString,
  Matches,
  Max,
  Min,
  MinLength,
  ValidateBy,
  ValidateIf,
} from 'class-validator';
import { isJsonObject } from '../../values/json.js';
import { unstorable } from '../../values/read-text.js';

/** A class whose properties are declared with the decorators below. */
export type Shape<T extends object = object> = new () => T;

export interface Options {
  description: string;
  required?: boolean;
  /** Shown in the schemas, and filled in where the property is left out. */
  default?: unknown;
  /** `kept` where null is a value of its own. Unless it is `refused`, it is otherwise the same as no property. */
  null?: 'kept' | 'refused';
  /** An answer has it, so a request may, to no effect. */
  readOnly?: boolean;
}

interface Kind {
  /** What a value must be, to follow "give". */
  expected: string;
  /** What JSON Schema and OpenAPI both say of it. */
  schema: Record<string, unknown>;
  checks: PropertyDecorator[];
  /** The shape of the object that it holds, or of each in its list. */
  shape?: Shape;
}

export type Property = Options & Kind;

const declared = new Map<object, Map<string, Property>>();

/** The properties that a class and its ancestors declare. */
export function propertiesOf(shape: object | null): Map<string, Property> {
  if (shape === null) return new Map();
  return new Map([...propertiesOf(Reflect.getPrototypeOf(shape)), ...(declared.get(shape) ?? [])]);
}

/** One declaration feeds the checks, the OpenAPI document and the JSON Schema, so they cannot drift apart. */
export function Declare(options: Options, kind: Kind): PropertyDecorator {
  const { description, required = false, readOnly } = options;
  const nullable = options.null === 'kept' || undefined;
  const nested = kind.shape && { type: kind.schema.type === 'array' ? [kind.shape] : kind.shape };
  const openApi = { description, required, readOnly, nullable, default: options.default, ...kind.schema, ...nested };
  const decorators = [
    ValidateIf((_, value) => (value === undefined ? required : value !== null || !nullable)),
    ...kind.checks,
    ApiProperty(openApi as ApiPropertyOptions),
  ];
  return (target, key) => {
    const properties = declared.get(target.constructor) ?? new Map<string, Property>();
    declared.set(target.constructor, properties.set(String(key), { ...options, ...kind }));
    for (const decorate of decorators) decorate(target, key);
  };
}

export function Satisfies(validate: (value: unknown) => boolean): PropertyDecorator {
  return ValidateBy({ name: 'satisfies', validator: { validate } });
}

export const isStorableText = (value: unknown): value is string => typeof value === 'string' && !unstorable(value);

export function Text(options: Options): PropertyDecorator {
  return Declare(options, {
    expected: 'a text that is not empty and has no NUL character. Put a number in quotes',
    schema: { type: 'string', minLength: 1 },
    checks: [MinLength(1), Satisfies(isStorableText)],
  });
}

export function Pattern(pattern: RegExp, expected: string, options: Options): PropertyDecorator {
  const schema = { type: 'string', pattern: pattern.source };
  return Declare(options, { expected, schema, checks: [IsString(), Matches(pattern)] });
}

export function Choice(choices: readonly string[], options: Options): PropertyDecorator {
  return Declare(options, {
    expected: `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`,
    schema: { type: 'string', enum: [...choices] },
    checks: [IsIn(choices)],
  });
}

export function Flag(options: Options): PropertyDecorator {
  return Declare(options, { expected: 'true or false', schema: { type: 'boolean' }, checks: [IsBoolean()] });
}

export function Whole(minimum: number, maximum: number, options: Options): PropertyDecorator {
  return Declare(options, {
    expected: `a whole number from ${minimum} to ${maximum}`,
    schema: { type: 'integer', minimum, maximum },
    checks: [IsInt(), Min(minimum), Max(maximum)],
  });
}

const ANY_JSON = [
  ...['string', 'number', 'boolean'].map((type) => ({ type })),
  { type: 'array', items: {} },
  { type: 'object', additionalProperties: true },
];

/** It is checked later, when the type that it must have is known. */
export function AnyValue(options: Options): PropertyDecorator {
  return Declare(options, { expected: 'a value', schema: { oneOf: ANY_JSON }, checks: [] });
}

export function Part(shape: Shape, options: Options): PropertyDecorator {
  return Declare(options, { expected: objectWith(shape), schema: {}, checks: [Satisfies(isJsonObject)], shape });
}

const COLUMNS = 'columns, such as [{ "name": "id", "type": "text" }]';

export function Parts(shape: Shape, options: Options, items = COLUMNS): PropertyDecorator {
  const minItems = options.required ? 1 : 0;
  return Declare(options, {
    expected: `a list of ${minItems > 0 ? 'one or more ' : ''}${items}`,
    schema: { type: 'array', minItems },
    checks: [IsArray(), ArrayMinSize(minItems)],
    shape,
  });
}

export function objectWith(shape: Shape): string {
  const names = [...propertiesOf(shape).keys()].slice(0, 2);
  return `an object with properties such as ${names.map((name) => `\`${name}\``).join(' and ')}`;
}
