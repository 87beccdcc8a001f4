import { ObjectType } from '@nestjs/graphql';
import type { ShownCorrection } from '../../history/corrections.service.js';
import type { JsonObject } from '../../values/json.js';
import { PageOf, PageQuery } from '../http/paging.js';
import { BusinessKey, Fields, Shown, TextOrNull } from '../http/shown.js';
import { Key } from './lookups.dto.js';

export class CorrectionsQuery extends PageQuery {
  @Key("Only this member's. Repeat it for each part of the business key, in order.", false)
  key?: string[];
}

@ObjectType({ description: "What a batch put right of one member's history." })
export class Correction implements ShownCorrection {
  @Shown() batch!: string;
  @BusinessKey() key!: JsonObject;
  @Shown({ description: 'Included.' }) from!: string;
  @TextOrNull('Excluded. With null, each field holds until the source next changes it. `infinity` is for good.')
  to!: string | null;
  @Fields('The attributes that it sets.') values!: JsonObject;
  @Shown({ type: Boolean, nullable: true, description: 'Null where it leaves that alone.' })
  memberExists!: boolean | null;
}

export class CorrectionPage extends PageOf(Correction) {}
