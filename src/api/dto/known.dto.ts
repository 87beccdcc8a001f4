import { FreeText } from '../../definition/shape/property.js';
import type { Known } from '../../model/known.js';
import { PageQuery } from '../http/paging.js';
import { FileQuery } from './shared.dto.js';

export const KNOWN_AFTER = 'Answer as it was known once the batch with this id had been applied.';
export const KNOWN_AT = 'Answer as it was known at this time.';

export const KnownAfter = (description = KNOWN_AFTER) => FreeText({ description, maxLength: 100 });
export const KnownAt = () => FreeText({ description: KNOWN_AT, maxLength: 100 });

export class KnownQuery implements Known {
  @KnownAfter() knownAfter?: string;
  @KnownAt() knownAt?: string;
}

export class KnownPageQuery extends PageQuery implements Known {
  @KnownAfter() knownAfter?: string;
  @KnownAt() knownAt?: string;
}

export class ResolveQuery extends FileQuery implements Known {
  @KnownAfter(`${KNOWN_AFTER} It may be of any of the fact's dimensions.`) knownAfter?: string;
  @KnownAt() knownAt?: string;
}
