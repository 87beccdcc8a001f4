import type { Attribute, Column, Definition, Dimension } from '../model/definition.js';
import { showTime } from '../time/time.js';
import { parseJson } from '../values/json.js';
import { showValue } from '../values/show-value.js';
import type { DefinitionDto } from './shape/definition-shape.js';

/** With its defaults filled in. Sent again, it is the same definition. Write it with `stringifyJson`. */
export function showDefinition(definition: Definition): DefinitionDto {
  const { businessKey, attributes, table, columns, history, surrogateKeys, source, sources } = definition;
  return {
    businessKey: businessKey.map(showColumn),
    attributes: attributes.map(showAttribute),
    table,
    columns,
    history: { ...history, startOfTime: showTime(history.startOfTime), openEnd: showTime(history.openEnd) },
    surrogateKeys,
    source,
    sources,
  };
}

export function showDimension({
  name,
  revision,
  definition,
}: Pick<Dimension, 'name' | 'revision' | 'definition'>): DefinitionDto {
  return { name, revision, ...showDefinition(definition) };
}

function showColumn<T extends Column>(column: T) {
  const { default: otherwise, derive, source, ...rest } = column;
  return {
    ...rest,
    source: derive === undefined ? source : undefined,
    default: otherwise === undefined ? undefined : showValue(column, otherwise),
    derive: derive === undefined ? undefined : parseJson(derive),
  };
}

function showAttribute(attribute: Attribute) {
  const { unknownValue } = attribute;
  return {
    ...showColumn(attribute),
    unknownValue: unknownValue === undefined ? undefined : showValue(attribute, unknownValue),
  };
}
