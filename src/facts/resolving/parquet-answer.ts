import { Echo } from '../../files/output/echo.js';
import { fieldTypes } from '../../files/output/field-types.js';
import { parquetType } from '../../files/output/parquet-types.js';
import { ParquetTable } from '../../files/output/parquet-writer.js';
import type { Records } from '../../files/records.js';
import { Spill } from '../../files/spill.js';
import { type Definition, surrogateKeyType, valueColumns, type ValueType } from '../../model/definition.js';
import type { SpooledBody } from '../../model/rows.js';
import { Layout } from '../../persistence/table/layout.js';
import type { Fact } from '../check-fact.js';

/** The file for a fact file's answer, in which the new fields have their dimensions' types. */
export async function parquetAnswer(
  { fact, body }: { fact: Fact; body: SpooledBody },
  layouts: ReadonlyMap<string, Layout>,
  { records, echo }: { records: Records; echo: Echo },
  output: Spill,
): Promise<ParquetTable> {
  const added = fact.lookups.flatMap((lookup) =>
    addedTypes(lookup, layouts.get(lookup.dimension)!.dimension.definition),
  );
  const types = echo.arrange(await fieldTypes(records, body), added.map(parquetType));
  return new ParquetTable(
    echo.names.map((name, i) => ({ name, type: types[i]! })),
    output,
  );
}

/** In the order of `addedBy`. */
function addedTypes({ include, statusAs, durableKeyAs }: Fact['lookups'][number], definition: Definition): ValueType[] {
  const key = surrogateKeyType(definition);
  const columns = valueColumns(definition);
  const included = Object.values(include).map((name) => columns.find((column) => column.name === name)!.attribute);
  const status: ValueType[] = statusAs === undefined ? [] : [{ type: 'text' }];
  return [key, ...included, ...status, ...(durableKeyAs === undefined ? [] : [key])];
}
