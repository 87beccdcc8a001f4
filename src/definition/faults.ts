import { DimkeeperError } from '../model/errors.js';

/** `problem` goes on from the path: `attributes[0].scd` "is missing". */
export function invalidDefinition(path: string, problem: string, hint: string): DimkeeperError {
  return new DimkeeperError('invalid_definition', { detail: `${path || 'The definition'} ${problem}.`, hint });
}

export const pathTo = (parent: string, name: string): string => (parent ? `${parent}.${name}` : name);
