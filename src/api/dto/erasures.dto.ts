import { ObjectType } from '@nestjs/graphql';
import { Flag, Texts } from '../../definition/shape/property.js';
import type { ErasureRequest, ShownErasure } from '../../repair/erasures.service.js';
import type { JsonObject } from '../../values/json.js';
import { PageOf } from '../http/paging.js';
import { Count, Fields, Shown, TextOrNull } from '../http/shown.js';
import { SentKey, Warning } from './shared.dto.js';

export class NewErasure implements ErasureRequest {
  @SentKey()
  key!: unknown;

  @Flag({ description: 'Erase the business key too. A keyed hash of it stays.', default: false })
  eraseKey!: boolean;

  @Texts({ description: 'The attributes to erase. By default, all.' }, 'a list of names')
  attributes?: string[];
}

@ObjectType()
export class Erasure implements ShownErasure {
  @TextOrNull('Null for a dry run.') id!: string | null;
  @Fields('As the table has it. Null where it has no such member.', true) key!: JsonObject | null;
  @Shown() eraseKey!: boolean;
  @Shown({ type: [String] }) attributes!: string[];
  @Count('How many rows the member had.') versions!: number;
  @TextOrNull('The name of the API key.') erasedBy!: string | null;
  @Shown({ format: 'date-time' }) erasedAt!: string;
  @Shown({
    type: [Warning],
    description:
      'In the answer to the request that erases: the dimensions whose `references` columns still hold an erased key.',
  })
  warnings!: Warning[];
}

export class ErasurePage extends PageOf(Erasure) {}
