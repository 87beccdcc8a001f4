import { ObjectType } from '@nestjs/graphql';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Flag, FreeText } from '../../definition/shape/property.js';
import type { ShownRestatement } from '../../history/feeds.service.js';
import type { Change as ChangeShape } from '../../model/batch.js';
import type { JsonObject } from '../../values/json.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { BusinessKey, Shown, TextOrNull } from '../http/shown.js';
import { Version } from './versions.dto.js';

@ObjectType({ description: 'What a batch did to one row of the table.' })
export class Change implements ChangeShape {
  @Shown({ enum: ['insert', 'update', 'retire'] }) op!: ChangeShape['op'];
  @TextOrNull("Null for a dry run's insert.") surrogateKey!: string | null;
  @BusinessKey() key!: JsonObject;
  @Shown({
    optional: true,
    type: 'object',
    additionalProperties: { type: 'object', properties: { before: {}, after: {} }, required: ['before', 'after'] },
    description: 'What an update changed, by table column.',
  })
  changed?: ChangeShape['changed'];
}

@ObjectType({
  description: 'In this interval lookups found the old key before the batch, and find the new one after it.',
})
export class Restatement implements ShownRestatement {
  @Shown() batch!: string;
  @BusinessKey() key!: JsonObject;
  @Shown({ description: 'The start of the interval, included.' }) from!: string;
  @TextOrNull('The end of the interval, excluded. Null is open.') to!: string | null;
  @Shown({ description: 'What lookups in the interval found before the batch.' }) oldSurrogateKey!: string;
  @TextOrNull('What they find after it. Null is no version.') newSurrogateKey!: string | null;
}

class ListedChange extends Change {
  @ApiPropertyOptional({
    type: Version,
    nullable: true,
    description:
      'With `versions=true`, the row as the batch left it. Null where an earlier release recorded too little.',
  })
  version?: Version | null;
}

export class ChangePage extends PageOf(ListedChange) {}

export class ChangesQuery extends PageQuery {
  @Flag({ description: 'Add each row as the batch left it.', default: false })
  versions!: boolean;
}

export class RestatementPage extends PageOf(Restatement) {}

export class RestatementFeed extends RestatementPage {
  @ApiProperty({ description: 'Pass it as `after` to go on, now or later. The last page has one too.' })
  cursor!: string;
}

export class FeedQuery extends PageQuery {
  @FreeText({ description: "The `cursor` of the page before, or a lookup's `Restatement-Cursor` header." })
  override after?: string;
}
