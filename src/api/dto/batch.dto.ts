import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { BATCH_MODES, BATCH_STATUSES, PHASES, type BatchSummary, type Progress } from '../../model/batch.js';
import { ERRORS, type ErrorCode } from '../../model/errors.js';
import { PageOf } from '../http/paging.js';
import { RowReject } from '../http/problem.js';
import { Change } from './feeds.dto.js';
import { Count, Fields, TextOrNull, Warning } from './shared.dto.js';

class RowCounts {
  @Count() received!: number;
  @Count() rejected!: number;
  @Count('Repeats of another row of the batch.') duplicate!: number;
  @Count("Older than their member's latest stored row.") late!: number;
  @Count('Replacing other values at the same instant.') corrected!: number;
}

class MemberCounts {
  @Count('Had no real version, and now have one.') new!: number;
  @Count('Ended live, and now end deleted.') deleted!: number;
  @Count('Their intervals changed.') versioned!: number;
  @Count('Only values or marks changed.') overwritten!: number;
  @Count() unchanged!: number;
}

class VersionCounts {
  @Count() inserted!: number;
  @Count() updated!: number;
  @Count() retired!: number;
}

class BatchError {
  @ApiProperty({ enum: Object.keys(ERRORS) }) code!: ErrorCode;
  @ApiProperty() detail!: string;
  @ApiProperty() hint!: string;
}

class BatchProgress implements Progress {
  @ApiProperty({ enum: PHASES }) phase!: Progress['phase'];
  @Count('Rows read while reading, and members folded after that.') rows!: number;
}

export class Batch implements BatchSummary {
  @TextOrNull('Null for a dry run.') id!: string | null;
  @ApiProperty() dimension!: string;
  @ApiProperty({ enum: BATCH_STATUSES }) status!: BatchSummary['status'];
  @ApiProperty({ enum: BATCH_MODES }) mode!: BatchSummary['mode'];
  @ApiProperty({ format: 'date-time' }) asOf!: string;
  @ApiProperty({ format: 'date-time' }) acceptedAt!: string;
  @TextOrNull() label!: string | null;
  @Fields("A snapshot's scope, by column.", true) scope!: BatchSummary['scope'];
  @TextOrNull('The name of the API key that sent it.') sentBy!: string | null;
  @TextOrNull('For a revert, the batch that it undid.') reverts!: string | null;
  @ApiProperty() rows!: RowCounts;
  @ApiProperty() members!: MemberCounts;
  @ApiProperty() versions!: VersionCounts;
  @ApiProperty({ type: [Warning] }) warnings!: Warning[];
  @ApiProperty({ type: BatchError, nullable: true, description: 'Why it failed.' }) error!: BatchError | null;
  @ApiProperty({ type: BatchProgress, nullable: true, description: 'While it runs.' }) progress!: BatchProgress | null;
  @ApiPropertyOptional({ type: [Change], description: 'The first changes of a dry run.' }) sample?: Change[];
}

export class BatchPage extends PageOf(Batch) {}

export class RejectPage extends PageOf(RowReject) {}
