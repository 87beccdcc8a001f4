import { ObjectType } from '@nestjs/graphql';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Flag, FreeText, Texts } from '../../definition/shape/property.js';
import { DIFFERENCE_KINDS, type ShownDifference } from '../../history/show-difference.js';
import type { ShownVersion } from '../../history/show-version.js';
import { STEPS } from '../../time/periods.js';
import type { JsonObject } from '../../values/json.js';
import { PageOf } from '../http/paging.js';
import { BusinessKey, Count, Fields, Shown, TextOrNull } from '../http/shown.js';
import { KnownPageQuery } from './known.dto.js';
import { Key } from './lookups.dto.js';
import { BatchReference } from './origins.dto.js';

const Link = () =>
  Shown({ type: String, nullable: true, optional: true, description: 'Where the table has the column.' });

const Omitted = () =>
  Texts({ description: 'An attribute, previous-value or current-value column to leave out. Repeat it for several.' });

export const LINKED = 'Give the versions of all the members that merges join with it, by start.';

export const RETIRED = 'Add the retired versions.';

export const SEEN = 'Count a member only from its first live state, and leave out placeholders.';

@ObjectType({ description: 'A member over an interval.' })
export class Version implements ShownVersion {
  @Shown() surrogateKey!: string;
  @BusinessKey() key!: JsonObject;
  @Shown({ type: 'integer', nullable: true, description: 'Null where it is retired.' }) version!: number | null;
  @Shown({ description: 'Included.' }) validFrom!: string;
  @TextOrNull('Excluded. Null is an open end.') validTo!: string | null;
  @Shown() current!: boolean;
  @Shown() deleted!: boolean;
  @Shown() inferred!: boolean;
  @Shown() retired!: boolean;
  @Fields('By column, previous-value and current-value columns among them.') attributes!: JsonObject;
  @Link() durableKey?: string | null;
  @Link() survivorKey?: string | null;
  @Link() previousKey?: string | null;
  @Link() nextKey?: string | null;
}

class BatchUpdate extends BatchReference {
  @ApiProperty({ type: [String], description: 'The columns that it changed.' }) changed!: string[];
}

class Provenance {
  @ApiProperty({ type: BatchReference, nullable: true }) inserted!: BatchReference | null;
  @ApiProperty({ type: [BatchUpdate] }) updated!: BatchUpdate[];
  @ApiProperty({ type: BatchReference, nullable: true, description: 'The batch that retired it.' })
  retiredBy!: BatchReference | null;
}

class HistoryVersion extends Version {
  @ApiPropertyOptional({ description: 'With `batches=true`, the batches that wrote it.' }) batches?: Provenance;
}

@ObjectType()
export class Difference implements ShownDifference {
  @BusinessKey() key!: JsonObject;
  @Shown({ enum: DIFFERENCE_KINDS }) change!: ShownDifference['change'];
  @Shown({ type: Version, nullable: true }) before!: Version | null;
  @Shown({ type: Version, nullable: true }) after!: Version | null;
}

export class VersionPage extends PageOf(Version) {}
export class HistoryPage extends PageOf(HistoryVersion) {}
export class DifferencePage extends PageOf(Difference) {}

class Period {
  @ApiProperty({ description: 'Its first day.' }) from!: string;
  @Count() batches!: number;
  @Count() added!: number;
  @Count() changed!: number;
  @Count() deleted!: number;
}

export class Statistics {
  @Count('Members that have a version.') members!: number;
  @Count() live!: number;
  @Count() inferred!: number;
  @Count() versions!: number;
  @Count() retired!: number;
  @Count('Standing loads and imports.') batches!: number;
  @ApiProperty({ description: 'Whether no load has been applied for `source.expectEvery`.' }) overdue!: boolean;
  @ApiProperty({ enum: STEPS }) step!: string;
  @ApiProperty({ type: [Period], description: 'The members that batches changed, by their `asOf`.' })
  changes!: Period[];
}

export class HistoryQuery extends KnownPageQuery {
  @Key()
  key!: string[];

  @Flag({ description: RETIRED, default: false })
  retired!: boolean;

  @Flag({ description: 'Add the batches that wrote each version.', default: false })
  batches!: boolean;

  @Flag({ description: LINKED, default: false })
  linked!: boolean;
}

export class VersionsQuery extends KnownPageQuery {
  @FreeText({ description: 'Only the versions that cover this date or time.' })
  at?: string;

  @Flag({ description: 'Only the current versions, or only the others.' })
  current?: boolean;

  @Flag({ description: 'Only placeholders, or none.' })
  inferred?: boolean;

  @Flag({ description: 'Only the versions that are marked deleted, or none.' })
  deleted?: boolean;

  @Flag({ description: 'Add the retired versions. By default, only a raw export does.' })
  retired?: boolean;

  @Flag({ description: SEEN })
  seen?: boolean;

  @FreeText({
    description:
      'Only the versions whose key or attributes hold this text, whatever its case, accents and dashes. An exact key comes first.',
    maxLength: 1000,
  })
  search?: string;

  @Omitted()
  omit?: string[];

  @Flag({
    description: 'For an export to import again: text that a spreadsheet would run is left as it is.',
    default: false,
  })
  raw!: boolean;
}

export class DiffQuery extends KnownPageQuery {
  @FreeText({ description: 'A date or a time.', required: true })
  from!: string;

  @FreeText({ description: 'A date or a time. By default, the current versions.' })
  to?: string;

  @Flag({ description: SEEN })
  seen?: boolean;

  @Omitted()
  omit?: string[];

  @Flag({ description: 'In CSV, text that a spreadsheet would run is left as it is.' })
  raw?: boolean;
}
