import { propertiesOf, type Shape } from '../../definition/shape/property.js';
import { readShape, type Wording } from '../../definition/shape/read-shape.js';
import { invalidRequest } from '../../model/errors.js';

const wording = (noun: string, whole: string): Wording => ({
  noun,
  refuse: (path, problem, hint) => invalidRequest(`${path ? `\`${path}\`` : whole} ${problem}.`, hint),
});

export const IN_BODY = wording('property', 'The body');
export const IN_PARAMETERS = wording('parameter', 'The request');

/** Reads a parsed query string, in which every value is a text, or a list of them where its name is repeated. */
export function readQuery<T extends object>(shape: Shape<T>, query: object): T {
  const properties = propertiesOf(shape);
  const sent = Object.entries(query).map(([name, given]: [string, string | string[]]) => {
    const property = properties.get(name);
    if (!property) return [name, given];
    const value =
      property.fromTexts?.([given].flat()) ?? (typeof given === 'string' ? property.fromText?.(given) : given);
    if (value !== undefined && property.fits(value)) return [name, value];
    if (typeof given === 'string') return [name, given];
    throw IN_PARAMETERS.refuse(name, `is given ${given.length} times`, 'Give it once.');
  });
  return readShape(shape, Object.fromEntries(sent), IN_PARAMETERS);
}
