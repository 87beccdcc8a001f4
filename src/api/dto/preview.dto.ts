import { ObjectType } from '@nestjs/graphql';
import type * as Model from '../../model/batch.js';
import { RowReject } from '../http/problem.js';
import { BusinessKey, Count, Fields, Shown, TextOrNull } from '../http/shown.js';

const NOT_LIVE = 'Null where there is no version, or it is marked deleted or is a placeholder.';

@ObjectType()
class PreviewInterval implements Model.PreviewInterval {
  @Shown() from!: string;
  @TextOrNull('Exclusive, and null where it is open.') to!: string | null;
  @Fields(`The attributes now. ${NOT_LIVE}`, true) before!: Model.PreviewInterval['before'];
  @Fields(`The attributes after the batch. ${NOT_LIVE}`, true) after!: Model.PreviewInterval['after'];
}

@ObjectType()
class MemberPreview implements Model.MemberPreview {
  @BusinessKey() key!: Model.MemberPreview['key'];
  @Shown({ type: [PreviewInterval], description: 'The first 5 intervals over which it differs, in time order.' })
  changes!: PreviewInterval[];
  @Count('How many more intervals there are.') more!: number;
}

@ObjectType()
class ShownReject extends RowReject implements Model.ShownReject {
  @Shown({
    optional: true,
    type: 'object',
    additionalProperties: { type: 'string', nullable: true },
    description: 'The row as its file has it, with long texts cut.',
  })
  fields?: Model.ShownReject['fields'];
}

@ObjectType()
export class BatchPreview implements Model.BatchPreview {
  @Shown({ type: [MemberPreview] }) new!: MemberPreview[];
  @Shown({ type: [MemberPreview], description: 'The versioned and the overwritten.' }) changed!: MemberPreview[];
  @Shown({ type: [MemberPreview] }) deleted!: MemberPreview[];
  @Shown({ type: [ShownReject] }) rejected!: ShownReject[];
}
