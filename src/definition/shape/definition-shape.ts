import { AttributeDto, KeyColumnDto } from './column-shapes.js';
import { Flag, NamedParts, Part, Parts, Text, Whole } from './property.js';
import { FurtherSourceDto, HistoryDto, SourceDto, SurrogateKeysDto } from './settings-shapes.js';
import { SystemColumnsDto, TableDto } from './table-shapes.js';

/** A definition as it is sent and shown. Whatever an answer holds can be sent again. */
export class DefinitionDto {
  @Parts(KeyColumnDto, { description: 'The columns that identify a member.', required: true })
  businessKey!: KeyColumnDto[];

  @Parts(AttributeDto, { description: 'The columns that describe a member.', default: [] })
  attributes!: AttributeDto[];

  @Part(TableDto, { description: 'Where the table is.', default: {} })
  table!: TableDto;

  @Part(SystemColumnsDto, { description: 'The names of the system columns.', default: {} })
  columns!: SystemColumnsDto;

  @Part(HistoryDto, { description: 'How versions are bounded, and what deletions and late rows do.', default: {} })
  history!: HistoryDto;

  @Part(SurrogateKeysDto, { description: 'How versions are keyed.', default: {} })
  surrogateKeys!: SurrogateKeysDto;

  @Part(SourceDto, { description: 'How input rows are read.', default: {} })
  source!: SourceDto;

  @NamedParts(
    FurtherSourceDto,
    { description: 'Further sources, by name. Each gives the attributes that name it in `fedBy`.' },
    'an object of sources by name, such as { "payroll": { "key": ["EMPNO"] } }',
  )
  sources?: Record<string, FurtherSourceDto>;

  @Text({ description: 'Where an editor finds the JSON Schema of definitions. It is not stored.', readOnly: true })
  $schema?: string;

  @Text({ description: "In answers: the dimension's name. A request takes it from the URL.", readOnly: true })
  name?: string;

  @Whole(1, 2 ** 31 - 1, { description: 'In answers: counts the changes of the definition, from 1.', readOnly: true })
  revision?: number;

  @Flag({ description: 'In the list: whether no load has been applied for `source.expectEvery`.', readOnly: true })
  overdue?: boolean;
}
