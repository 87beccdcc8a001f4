import { surrogateKeyType, type Definition, type ValueType } from '../model/definition.js';
import { decodeCursor, encodeCursor, listOfCursor, type CursorParts } from '../model/page.js';
import type { MemberVersion } from '../model/version.js';
import { RANKS } from '../persistence/table/search.js';
import { plainSpelling } from '../values/cells.js';
import { valueReader } from '../values/read-value.js';
import type { RankedPlace, RankedVersion } from './selections.js';

const CANONICAL = { ...plainSpelling('UTC', { decimalMark: '.' }), textIsJson: true };

/** Whether a text is a value of the type in canonical form, and so is safe to cast in SQL. */
export const isCanonical = ({ type }: ValueType, text: string): boolean =>
  valueReader({ type, exact: true }, CANONICAL)(text) === text;

/** Cursors into a list of versions: by business key and then time, or by time alone within one member. */
export class VersionCursors {
  private readonly types: ValueType[];

  constructor(
    readonly list: string,
    definition: Definition,
    private readonly byKey: boolean,
  ) {
    this.types = [
      ...(byKey ? definition.businessKey : []),
      { type: definition.history.grain },
      surrogateKeyType(definition),
    ];
  }

  of = ({ key, from, surrogateKey }: MemberVersion): string =>
    encodeCursor(this.list, [...(this.byKey ? key : []), from, surrogateKey]);

  read(cursor: string | null | undefined): CursorParts | null {
    const { types } = this;
    const fits = (part: string | null, i: number) =>
      part === null ? i < types.length - 2 : isCanonical(types[i]!, part);
    if (cursor == null) return null;
    return decodeCursor(this.list, cursor, (parts) => parts.length === types.length && parts.every(fits));
  }
}

/** Cursors into the table's versions. Those of a search also hold the rank that it had reached. */
export class RankedCursors {
  private readonly byRank: VersionCursors[];

  constructor(definition: Definition, isSearch: boolean) {
    const lists = isSearch ? RANKS.map((rank) => `search ${rank}`) : ['versions'];
    this.byRank = lists.map((list) => new VersionCursors(list, definition, true));
  }

  of = ({ version, rank }: RankedVersion): string => this.byRank[rank]!.of(version);

  read(cursor: string | undefined): RankedPlace {
    const list = cursor === undefined ? undefined : listOfCursor(cursor);
    const rank = Math.max(
      0,
      this.byRank.findIndex((cursors) => cursors.list === list),
    );
    return { rank, place: this.byRank[rank]!.read(cursor) };
  }
}
