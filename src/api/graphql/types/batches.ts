import { Field, ObjectType } from '@nestjs/graphql';
import { Batch } from '../../dto/batch.dto.js';
import { Change, Restatement } from '../../dto/feeds.dto.js';
import { RowReject } from '../../http/problem.js';
import { connectionOf } from './connection.js';

export const BatchConnection = connectionOf(Batch);
export const RejectConnection = connectionOf(RowReject, 'Reject');
export const ChangeConnection = connectionOf(Change);
export const RestatementConnection = connectionOf(Restatement);

@ObjectType()
export class RestatementFeed extends RestatementConnection {
  @Field({ description: 'Pass it as `after` to go on, now or later.' }) cursor!: string;
}
