import type { Definition } from '../model/definition.js';
import { LINK_ROLES, type MemberVersion, type SurrogateKey } from '../model/version.js';
import { showTime } from '../time/time.js';
import type { JsonObject } from '../values/json.js';
import { attributesShower, showKey } from '../values/show-value.js';
import type { Omitted } from './included-columns.js';

/** A version as the API shows it. The last four are there where the table has their columns. */
export interface ShownVersion {
  surrogateKey: SurrogateKey;
  key: JsonObject;
  version: number | null;
  validFrom: string;
  validTo: string | null;
  current: boolean;
  deleted: boolean;
  inferred: boolean;
  retired: boolean;
  attributes: JsonObject;
  durableKey?: SurrogateKey | null;
  survivorKey?: SurrogateKey | null;
  previousKey?: SurrogateKey | null;
  nextKey?: SurrogateKey | null;
}

export function versionShower(definition: Definition, omitted?: Omitted): (version: MemberVersion) => ShownVersion {
  const showAttributes = attributesShower(definition, omitted);
  const links = LINK_ROLES.filter((link) => definition.columns[link] !== null);
  return (version) => {
    const shown: ShownVersion = {
      surrogateKey: version.surrogateKey,
      key: showKey(definition, version.key),
      version: version.number,
      validFrom: showTime(version.from),
      validTo: showTime(version.to),
      current: version.to === null,
      deleted: version.deleted,
      inferred: version.inferred,
      retired: version.retired,
      attributes: showAttributes(version.values),
    };
    for (const link of links) shown[link] = version[link];
    return shown;
  };
}
