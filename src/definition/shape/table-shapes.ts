import type { Definition } from '../../model/definition.js';
import { Choice, Text } from './property.js';

export class TableDto {
  @Text({ description: 'The schema of the table and its views.', default: 'dim' })
  schema!: string;

  @Text({ description: "The table's name, of at most 50 bytes. By default, the dimension's." })
  name?: string;

  @Choice(['local', 'sharded'], {
    description: 'Whether its rows are spread over the workers of a Citus cluster. By default, as the service is set.',
  })
  distribution?: Definition['table']['distribution'];
}

function OptionalColumn(holds: string, name: string | null): PropertyDecorator {
  return Text({ description: `The column for ${holds}. Null leaves it out.`, default: name, null: 'kept' });
}

export class SystemColumnsDto {
  @Text({ description: "The column for the surrogate key. By default, the dimension's name and _sk.", null: 'refused' })
  surrogateKey?: string;

  @Text({ description: "The column for a version's start.", default: 'valid_from', null: 'refused' })
  validFrom!: string;

  @Text({ description: "The column for a version's end.", default: 'valid_to', null: 'refused' })
  validTo!: string;

  @OptionalColumn('the flag of the version with an open end', 'is_current')
  current!: string | null;

  @OptionalColumn("the version's number", 'version')
  version!: string | null;

  @OptionalColumn('the flag of a version that is marked deleted', 'is_deleted')
  deleted!: string | null;

  @OptionalColumn('the flag of a placeholder', 'is_inferred')
  inferred!: string | null;

  @OptionalColumn('the flag of a retired version', 'is_retired')
  retired!: string | null;

  @OptionalColumn("one key for all of a member's versions", null)
  durableKey!: string | null;

  @OptionalColumn('the durable key of the member that merges lead to, beside `durableKey`', null)
  survivorKey!: string | null;

  @OptionalColumn('the key of the version before', null)
  previousKey!: string | null;

  @OptionalColumn('the key of the version after', null)
  nextKey!: string | null;

  @OptionalColumn('the time at which the row was inserted', null)
  insertedAt!: string | null;

  @OptionalColumn('the time at which the row was last updated', null)
  updatedAt!: string | null;

  @OptionalColumn('the time at which the row was inserted or last updated', null)
  changedAt!: string | null;
}
