import { ObjectType } from '@nestjs/graphql';
import {
  BATCH_MODES,
  BATCH_STATUSES,
  type BatchSummary,
  PHASES,
  type Progress,
  type PulledRange,
} from '../../model/batch.js';
import { type ErrorCode, ERRORS } from '../../model/errors.js';
import { PageOf } from '../http/paging.js';
import { RowReject } from '../http/problem.js';
import { Count, Fields, Shown, TextOrNull } from '../http/shown.js';
import { Change } from './feeds.dto.js';
import { BatchPreview } from './preview.dto.js';
import { LAST_BATCH, Warning } from './shared.dto.js';

@ObjectType()
class RowCounts {
  @Count() received!: number;
  @Count() rejected!: number;
  @Count('Repeats of another row of the batch.') duplicate!: number;
  @Count("Older than their member's latest stored row.") late!: number;
  @Count('Replacing other values at the same instant.') corrected!: number;
}

@ObjectType()
class MemberCounts {
  @Count('Had no real version, and now have one.') new!: number;
  @Count('Ended live, and now end deleted.') deleted!: number;
  @Count('Their intervals changed.') versioned!: number;
  @Count('Only values or marks changed.') overwritten!: number;
  @Count() unchanged!: number;
}

@ObjectType()
class VersionCounts {
  @Count() inserted!: number;
  @Count() updated!: number;
  @Count() retired!: number;
}

@ObjectType()
class BatchError {
  @Shown({ enum: Object.keys(ERRORS) }) code!: ErrorCode;
  @Shown() detail!: string;
  @Shown() hint!: string;
  @Shown({ optional: true, description: 'For `stale`, the batch that was last.' }) batch?: string;
}

@ObjectType('Progress')
class BatchProgress implements Progress {
  @Shown({ enum: PHASES }) phase!: Progress['phase'];
  @Count('Rows read while reading, and members folded after that.') rows!: number;
}

@ObjectType()
class Pulled implements PulledRange {
  @TextOrNull('The least value of the cursor that it asked for. Null where it read all rows.') from!: string | null;
  @TextOrNull('The highest that it found. A dated copy has its own in both.') to!: string | null;
}

@ObjectType()
export class Batch implements BatchSummary {
  @TextOrNull('Null for a dry run.') id!: string | null;
  @Shown() dimension!: string;
  @Shown({ enum: BATCH_STATUSES }) status!: BatchSummary['status'];
  @Shown({ enum: BATCH_MODES }) mode!: BatchSummary['mode'];
  @TextOrNull('The further source that sent it. Null for the main one.') source!: string | null;
  @Shown({ format: 'date-time' }) asOf!: string;
  @Shown({ format: 'date-time' }) acceptedAt!: string;
  @TextOrNull(
    'The time from which it is known, for `knownAt`. Null until it is applied, or where its release did not record that.',
  )
  appliedAt!: string | null;
  @TextOrNull() label!: string | null;
  @Fields("A snapshot's scope, by column.", true) scope!: BatchSummary['scope'];
  @TextOrNull('The name of the API key that sent it.') sentBy!: string | null;
  @TextOrNull('For a revert, the batch that it undid.') reverts!: string | null;
  @TextOrNull('The revert that undid it.') revertedBy!: string | null;
  @Shown() rows!: RowCounts;
  @Shown() members!: MemberCounts;
  @Shown() versions!: VersionCounts;
  @Shown({ type: [Warning] }) warnings!: Warning[];
  @Shown({ type: BatchError, nullable: true, description: 'Why it failed.' }) error!: BatchError | null;
  @Shown({ type: BatchProgress, nullable: true, description: 'While it runs.' }) progress!: BatchProgress | null;
  @Shown({ optional: true, type: Pulled, description: 'What a pull has read.' }) pulled?: Pulled;
  @Shown({ optional: true, type: [Change], description: 'The first changes of a dry run.' }) sample?: Change[];
  @Shown({ optional: true, type: BatchPreview, description: 'In a dry run, the first 50 of each kind.' })
  preview?: BatchPreview;
  @Shown({ optional: true, description: LAST_BATCH }) lastBatch?: string;
  @Shown({
    optional: true,
    type: String,
    nullable: true,
    description:
      "In a load's dry run, the newest queued, running or applied batch of its source that had the same body.",
  })
  sameInputAs?: string | null;
}

@ObjectType()
export class Pull {
  @Shown({ type: [Batch], description: 'One batch, or one for each dated copy that was new.' }) batches!: Batch[];
}

export class BatchPage extends PageOf(Batch) {}

export class RejectPage extends PageOf(RowReject) {}
