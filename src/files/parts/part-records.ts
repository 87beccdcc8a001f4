import type { Limits } from '../../config/limits.js';
import type { Warning } from '../../model/errors.js';
import { MEDIA_TYPES } from '../../model/file-names.js';
import type { SpooledBody } from '../../model/rows.js';
import { bodyOfPart } from '../body-content.js';
import { looseName } from '../headings.js';
import type { PartFile, Records, SourceRecord } from '../records.js';
import { inPart, listNames, overLimit } from '../refusals.js';

interface Part {
  name: string;
  /** A part is open only while it is read, since there may be thousands. */
  open: () => Promise<Records>;
  namedByRow: boolean;
  /** Where each of its fields is among those of all parts. */
  positions: number[];
  /** Its first row among all, once that has been read. */
  firstRow?: number;
  isEmpty: boolean;
  warnings: Warning[];
  footer?: SourceRecord[];
}

/** Part files as one file, with every field that any of them has. */
export class PartRecords implements Records {
  readonly names: string[] = [];
  namedByRow = false;
  pointMayGroup = false;
  lacksSchema = false;
  private readonly parts: Part[] = [];
  private readonly byName = new Map<string, number[]>();
  private readonly binary = new Set<number>();
  private readThrough = false;

  private constructor(private readonly limits: Limits) {}

  static async open(body: SpooledBody, open: (part: SpooledBody) => Promise<Records>, limits: Limits) {
    const all = new PartRecords(limits);
    const parts = body.parts ?? [];
    all.namedByRow = parts.some(({ mediaType }) => mediaType === MEDIA_TYPES.json || mediaType === MEDIA_TYPES.ndjson);
    for (const part of parts) {
      await all
        .add(part.name, () => open(bodyOfPart(body, part)))
        .catch((error) => {
          throw inPart(part.name, error);
        });
    }
    // A header alone lacks nothing. Only where it would matter is a part read to see if it has rows.
    for (const part of all.parts.filter(({ positions }) => positions.length < all.names.length)) {
      part.isEmpty = true;
      for await (const _ of all.read(part)) break;
    }
    return all;
  }

  get footer(): SourceRecord[] {
    return this.parts.flatMap(({ footer }) => footer ?? []);
  }

  async allNames(): Promise<readonly string[]> {
    if (this.namedByRow && !this.readThrough) for await (const _ of this.chunks());
    return this.names;
  }

  async *chunks(): AsyncGenerator<SourceRecord[]> {
    let row = 0;
    for (const part of this.parts) {
      const before = row;
      part.firstRow = before + 1;
      for await (const chunk of this.read(part)) {
        for (const record of chunk) {
          row = record.row += before;
          if (record.event?.before) record.event.before.row = row;
        }
        yield chunk;
      }
    }
    this.readThrough = true;
  }

  /** The first of each kind. */
  warnings(): Warning[] {
    const all = this.parts.flatMap(({ name, warnings }) => warnings.map((warning) => ({ name, ...warning })));
    return [...new Set(all.map(({ code }) => code))].map((code) => {
      const [first, ...others] = all.filter((warning) => warning.code === code);
      const also =
        others.length > 0
          ? ` Likewise in ${listNames(
              others.map(({ name }) => name),
              5,
            )}.`
          : '';
      return { code, message: `In ${JSON.stringify(first!.name)}: ${first!.message}${also}` };
    });
  }

  partAt(row: number): PartFile | undefined {
    let [low, high] = [0, this.parts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.parts[middle]!.firstRow ?? Infinity) <= row) low = middle + 1;
      else high = middle;
    }
    return this.parts[low - 1];
  }

  partsWithout(positions: readonly number[]): PartFile[] {
    return this.parts.filter((part) => !part.isEmpty && !positions.some((at) => part.positions.includes(at)));
  }

  holdsBytes(position: number): boolean {
    return this.binary.has(position);
  }

  private async add(name: string, open: Part['open']): Promise<void> {
    const records = await open();
    const { namedByRow } = records;
    const part: Part = { name, open, namedByRow, positions: [], isEmpty: namedByRow, warnings: [] };
    this.parts.push(part);
    this.pointMayGroup ||= records.pointMayGroup;
    this.place(part, records.names);
    for (const [own, at] of part.positions.entries()) if (records.holdsBytes?.(own)) this.binary.add(at);
  }

  private async *read(part: Part): AsyncGenerator<SourceRecord[]> {
    try {
      const records = await part.open();
      for await (const chunk of records.chunks()) {
        part.isEmpty = false;
        this.lacksSchema ||= records.lacksSchema ?? false;
        this.place(part, records.names);
        const { positions } = part;
        const inPlace = positions.length === this.names.length && positions.every((at, own) => at === own);
        yield inPlace ? chunk : chunk.map((record) => rearranged(record, positions));
      }
      part.warnings = records.warnings();
      part.footer = records.footer?.map((record) => rearranged(record, part.positions));
    } catch (error) {
      throw inPart(part.name, error);
    }
  }

  /** Headings that differ only in spelling are one field, unless a part has both. JSON rows keep theirs apart. */
  private place({ positions }: Part, names: readonly string[]): void {
    for (const name of names.slice(positions.length)) {
      const key = this.namedByRow ? name : looseName(name);
      const alike = this.byName.get(key) ?? [];
      const free = alike.filter((at) => !positions.includes(at));
      let position = free.find((at) => this.names[at] === name) ?? free.find((at) => !names.includes(this.names[at]!));
      if (position === undefined) {
        if (this.names.length >= this.limits.columns) throw overLimit('The batch', 'columns', this.limits);
        position = this.names.push(name) - 1;
        this.byName.set(key, [...alike, position]);
      }
      positions.push(position);
    }
  }
}

function rearranged(record: SourceRecord, positions: readonly number[]): SourceRecord {
  const cells: SourceRecord['cells'] = [];
  for (let own = 0; own < positions.length; own++) cells[positions[own]!] = record.cells[own];
  const event = record.event?.before
    ? { ...record.event, before: rearranged(record.event.before, positions) }
    : record.event;
  return { ...record, cells, event, ragged: record.ragged && { ...record.ragged, positions } };
}
