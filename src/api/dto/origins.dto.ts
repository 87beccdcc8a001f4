import { ObjectType } from '@nestjs/graphql';
import { ApiProperty } from '@nestjs/swagger';
import { FreeText } from '../../definition/shape/property.js';
import type { BatchReference as ShownReference } from '../../history/batch-references.js';
import type { ShownOrigin } from '../../history/origins.service.js';
import { BATCH_MODES, BATCH_STATUSES, type BatchMode, type BatchStatus } from '../../model/batch.js';
import { Shown, TextOrNull } from '../http/shown.js';
import { Key } from './lookups.dto.js';

@ObjectType({ description: 'Enough of a summary to name a batch.' })
export class BatchReference implements ShownReference {
  @Shown() id!: string;
  @TextOrNull() label!: string | null;
  @Shown({ enum: BATCH_MODES }) mode!: BatchMode;
  @Shown({ enum: BATCH_STATUSES }) status!: BatchStatus;
  @TextOrNull('The further source that sent it. Null for the main one.') source!: string | null;
  @TextOrNull('For a revert, the batch that it undid.') reverts!: string | null;
  @Shown() asOf!: string;
  @Shown() acceptedAt!: string;
}

@ObjectType({ description: 'What lies behind one value of a version.' })
export class Origin implements ShownOrigin {
  @Shown() attribute!: string;
  @TextOrNull('The further source that feeds the attribute. Null for the main one.') source!: string | null;
  @Shown({
    type: BatchReference,
    nullable: true,
    description:
      'The correction, or else the load since which the source has given the value. Null where it is sealed or unknown.',
  })
  batch!: BatchReference | null;
  @Shown({ description: "Whether the value is a correction's." }) corrected!: boolean;
}

export class Origins {
  @ApiProperty({ type: [Origin], description: 'One for each attribute. Empty where the member has no version then.' })
  items!: Origin[];
}

export class OriginsQuery {
  @Key()
  key!: string[];

  @FreeText({ description: 'A date or a time. Without it, the current version is taken.' })
  at?: string;
}
