import { ApiExtraModels, ApiProperty, getSchemaPath, type ApiPropertyOptions } from '@nestjs/swagger';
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
  fits: (value: unknown) => boolean;
  /** The value that a query string means by this text, where that is not the text itself. */
  fromText?: (text: string) => unknown;
  /** The same for a name that may be repeated. */
  fromTexts?: (texts: string[]) => unknown;
  /** The shape of the object that it holds, or of each in its list. */
  shape?: Shape;
  /** The shape of each value, where it holds objects under names of the user's choice. */
  named?: Shape;
}

export type Property = Options & Kind;

const declared = new Map<object, Map<string, Property>>();

/** The properties that a class and its ancestors declare. */
export function propertiesOf(shape: object | null): ReadonlyMap<string, Property> {
  return shape === null ? new Map() : (declared.get(shape) ?? propertiesOf(Reflect.getPrototypeOf(shape)));
}

/** One declaration feeds the checks, the OpenAPI document and the other schemas, so they cannot drift apart. */
export function Declare(options: Options, kind: Kind): PropertyDecorator {
  const { description, required = false, readOnly } = options;
  const nullable = options.null === 'kept' || undefined;
  const nested = kind.shape && { type: kind.schema.type === 'array' ? [kind.shape] : kind.shape };
  const openApi = { description, required, readOnly, nullable, default: options.default, ...kind.schema, ...nested };
  return (target, key) => {
    const properties = declared.get(target.constructor) ?? new Map(propertiesOf(target.constructor));
    declared.set(target.constructor, properties.set(String(key), { ...options, ...kind }));
    ApiProperty(openApi as ApiPropertyOptions)(target, key);
  };
}

/** A base class with the properties of `shape`, but for those that are `omitted`. */
export function without<T extends object, K extends keyof T>(shape: Shape<T>, omitted: readonly K[]) {
  class Rest {}
  for (const [name, property] of propertiesOf(shape)) {
    if (!omitted.includes(name as K)) Declare(property, property)(Rest.prototype, name);
  }
  return Rest as Shape<Omit<T, K>>;
}

export const isStorableText = (value: unknown): value is string => typeof value === 'string' && !unstorable(value);
export const isName = (value: unknown) => isStorableText(value) && value !== '';
export const listOf =
  (fits: (item: unknown) => boolean, least = 0) =>
  (list: unknown) =>
    Array.isArray(list) && list.length >= least && list.every(fits);

export function Text(options: Options): PropertyDecorator {
  return Declare(options, {
    expected: 'a text that is not empty and has no NUL character. Put a number in quotes',
    schema: { type: 'string', minLength: 1 },
    fits: isName,
  });
}

/** Unlike a `Text`, it may be empty. */
export function FreeText({ maxLength, ...options }: Options & { maxLength?: number }): PropertyDecorator {
  return Declare(options, {
    expected: maxLength ? `a text of at most ${maxLength} characters, without NUL` : 'a text without NUL',
    schema: { type: 'string', maxLength },
    fits: (text) => typeof text === 'string' && !text.includes('\0') && text.length <= (maxLength ?? Infinity),
  });
}

/** A query string gives a list by repeating the parameter. */
export function Texts(
  options: Options,
  expected = 'one or more texts',
  fits = listOf((text) => typeof text === 'string'),
): PropertyDecorator {
  const schema = { type: 'array', items: { type: 'string' } };
  return Declare(options, { expected, schema, fits, fromTexts: (texts) => texts });
}

export function Pattern(pattern: RegExp, expected: string, options: Options): PropertyDecorator {
  const schema = { type: 'string', pattern: pattern.source };
  return Declare(options, { expected, schema, fits: (text) => typeof text === 'string' && pattern.test(text) });
}

export function Choice(choices: readonly string[], options: Options): PropertyDecorator {
  return Declare(options, {
    expected: `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`,
    schema: { type: 'string', enum: [...choices] },
    fits: (value) => choices.includes(value as string),
  });
}

export function Flag(options: Options): PropertyDecorator {
  return Declare(options, {
    expected: 'true or false',
    schema: { type: 'boolean' },
    fits: (value) => typeof value === 'boolean',
    // Python's clients send `True`.
    fromText: (text) => [true, false].find((flag) => String(flag) === text.toLowerCase()),
  });
}

export function Whole(minimum: number, maximum: number | undefined, options: Options): PropertyDecorator {
  return Declare(options, {
    expected: `a whole number ${maximum === undefined ? `of at least ${minimum}` : `from ${minimum} to ${maximum}`}`,
    schema: { type: 'integer', minimum, maximum },
    fits: (value) => Number.isSafeInteger(value) && isBetween(value, minimum, maximum),
    fromText: (text) => (/^-?\d+$/.test(text) ? Number(text) : undefined),
  });
}

export function Share(options: Options): PropertyDecorator {
  return Declare(options, {
    expected: 'a share from 0 to 1',
    schema: { type: 'number', minimum: 0, maximum: 1 },
    fits: (value) => isBetween(value, 0, 1),
    fromText: (text) => (/^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined),
  });
}

function isBetween(value: unknown, minimum: number, maximum = Infinity): boolean {
  return typeof value === 'number' && value >= minimum && value <= maximum;
}

const ANY_JSON = [
  ...['string', 'number', 'boolean'].map((type) => ({ type })),
  { type: 'array', items: {} },
  { type: 'object', additionalProperties: true },
];

/** It is checked later, when the type that it must have is known. */
export function AnyValue(options: Options, schema: Kind['schema'] = { oneOf: ANY_JSON }): PropertyDecorator {
  return Declare(options, { expected: 'a value', schema, fits: () => true });
}

export function Part(shape: Shape, options: Options): PropertyDecorator {
  return Declare(options, { expected: objectWith(shape), schema: {}, fits: isJsonObject, shape });
}

export function NamedParts(named: Shape, options: Options, expected: string): PropertyDecorator {
  const schema = { type: 'object', additionalProperties: { $ref: getSchemaPath(named) } };
  return (target, key) => {
    ApiExtraModels(named)(target.constructor);
    Declare(options, { expected, schema, fits: isJsonObject, named })(target, key);
  };
}

const COLUMNS = 'columns, such as [{ "name": "id", "type": "text" }]';

export function Parts(shape: Shape, options: Options, items = COLUMNS): PropertyDecorator {
  const minItems = options.required ? 1 : 0;
  return Declare(options, {
    expected: `a list of ${minItems > 0 ? 'one or more ' : ''}${items}`,
    schema: { type: 'array', minItems },
    fits: (list) => Array.isArray(list) && list.length >= minItems,
    shape,
  });
}

export function objectWith(shape: Shape): string {
  const names = [...propertiesOf(shape).keys()].slice(0, 2);
  return `an object with properties such as ${names.map((name) => `\`${name}\``).join(' and ')}`;
}
