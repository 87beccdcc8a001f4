import { Field, ObjectType } from '@nestjs/graphql';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { DefinitionDto as Dimension } from '../../definition/shape/definition-shape.js';
import { Flag, FreeText } from '../../definition/shape/property.js';
import { PUT_OUTCOMES } from '../../evolving/change-definition.js';
import { JsonScalar } from '../http/json-scalar.js';
import { PageOf } from '../http/paging.js';
import { Count, Shown } from '../http/shown.js';
import { Batch } from './batch.dto.js';
import { IfLastBatch, LAST_BATCH } from './shared.dto.js';

export const REBUILD = 'Apply new rules of history to all that is not sealed, as if they had always held.';

export class PutDimensionQuery {
  @Flag({ description: 'Do all the work, show the DDL and keep nothing.', default: false })
  dryRun!: boolean;

  @Flag({ description: 'Seal the history, if the change would otherwise rewrite it.', default: false })
  seal!: boolean;

  @Flag({ description: REBUILD, default: false })
  rebuild!: boolean;

  @IfLastBatch()
  ifLastBatch?: string;
}

export class DeleteDimensionQuery {
  @FreeText({ description: "The dimension's name again." })
  confirm?: string;
}

class DefinitionPreview {
  @ApiProperty({ enum: PUT_OUTCOMES })
  outcome!: string;

  @ApiProperty({ type: [String], description: 'The statements that make or alter the table and its views.' })
  ddl!: string[];

  @ApiProperty({ type: [String], description: 'How it differs from the standing definition.' })
  changes!: string[];

  @ApiProperty({ description: 'Whether the history would be sealed.' })
  sealed!: boolean;

  @ApiProperty({ description: LAST_BATCH })
  lastBatch!: string;
}

export class PutDimension extends Dimension {
  @ApiPropertyOptional({ description: 'In a dry run, what the request would do.' })
  dryRun?: DefinitionPreview;

  @ApiPropertyOptional({ description: 'The rebuild, where the change needed one.' })
  batch?: Batch;
}

export class DimensionPage extends PageOf(Dimension) {}

@ObjectType()
export class Revision {
  @Count() revision!: number;
  @Shown({ description: 'Whether the history was sealed to make it.' }) sealed!: boolean;
  @Shown({ format: 'date-time' }) createdAt!: string;
  @ApiProperty() @Field(() => JsonScalar) definition!: Dimension;
}

export class RevisionPage extends PageOf(Revision) {}
