import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { invalidRequest, quote } from './invalid-request.js';

interface Options<T> {
  description: string;
  required?: boolean;
  /** Shown in the OpenAPI document, and filled in where the parameter is left out. */
  default?: T;
  example?: T;
}

interface Range {
  minimum?: number;
  maximum?: number;
}

export interface QueryParameter extends Options<unknown> {
  repeatable?: boolean;
  /** What a value must be, to follow "give". */
  expected: string;
  /** Undefined for a text that is not a value. */
  read(text: string): unknown;
}

const declared = new Map<object, Map<string, QueryParameter>>();

/** The parameters that a class and its ancestors declare. */
export function queryParametersOf(type: object | null): Map<string, QueryParameter> {
  if (type === null) return new Map();
  return new Map([...queryParametersOf(Reflect.getPrototypeOf(type)), ...(declared.get(type) ?? [])]);
}

export function readQueryParameter(
  name: string,
  parameter: QueryParameter,
  given: string | string[] | undefined,
): unknown {
  const { expected, repeatable } = parameter;
  if (given === undefined) {
    if (parameter.required) throw invalidRequest(`\`${name}\` is missing.`, `Give ${expected} as \`${name}\`.`);
    return parameter.default;
  }
  if (repeatable) return typeof given === 'string' ? [given] : given;
  if (typeof given !== 'string') throw invalidRequest(`\`${name}\` is given ${given.length} times.`, 'Give it once.');
  const value = parameter.read(given);
  if (value === undefined) throw invalidRequest(`\`${name}\` is ${quote(given)}.`, `Give ${expected}.`);
  return value;
}

function declare(parameter: QueryParameter, schema: ApiPropertyOptions): PropertyDecorator {
  const { description, required = false, example } = parameter;
  return (target, key) => {
    const parameters = declared.get(target.constructor) ?? new Map<string, QueryParameter>();
    declared.set(target.constructor, parameters.set(String(key), parameter));
    ApiProperty({ description, required, example, default: parameter.default, ...schema } as ApiPropertyOptions)(
      target,
      key,
    );
  };
}

function declareNumber(type: 'integer' | 'number', pattern: RegExp, options: Options<number> & Range) {
  const { minimum = 0, maximum } = options;
  const range = maximum === undefined ? `of at least ${minimum}` : `from ${minimum} to ${maximum}`;
  const inRange = (value: number) => value >= minimum && value <= (maximum ?? Number.MAX_SAFE_INTEGER);
  const read = (text: string) => (pattern.test(text) && inRange(Number(text)) ? Number(text) : undefined);
  const expected = `a ${type === 'integer' ? 'whole number' : 'number'} ${range}`;
  return declare({ ...options, expected, read }, { type, minimum, maximum });
}

export function QueryText({ maxLength, ...options }: Options<string> & { maxLength?: number }): PropertyDecorator {
  const read = (text: string) => (text.includes('\0') || text.length > (maxLength ?? Infinity) ? undefined : text);
  const expected =
    maxLength === undefined ? 'a text without NUL' : `a text of at most ${maxLength} characters, without NUL`;
  return declare({ ...options, expected, read }, { type: 'string', maxLength });
}

/** A parameter that may be repeated, as `key` is. Its value is an array. */
export function QueryTexts(options: Options<string[]>): PropertyDecorator {
  return declare({ ...options, repeatable: true, expected: 'a value', read: String }, { type: [String] });
}

const FLAGS = new Map([
  ['true', true],
  ['false', false],
]);

export function QueryFlag(options: Options<boolean>): PropertyDecorator {
  // Python's clients send `True`.
  const read = (text: string) => FLAGS.get(text.toLowerCase());
  return declare({ ...options, expected: 'true or false', read }, { type: 'boolean' });
}

export function QueryChoice<T extends string>(choices: readonly T[], options: Options<NoInfer<T>>): PropertyDecorator {
  const read = (text: string) => choices.find((choice) => choice === text);
  const expected = `one of ${choices.map(quote).join(', ')}`;
  return declare({ ...options, expected, read }, { type: 'string', enum: [...choices] });
}

/** `minimum` is 0 unless it is given. */
export function QueryInteger(options: Options<number> & Range): PropertyDecorator {
  return declareNumber('integer', /^-?\d+$/, options);
}

/** `minimum` is 0 unless it is given. */
export function QueryNumber(options: Options<number> & Range): PropertyDecorator {
  return declareNumber('number', /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i, options);
}
