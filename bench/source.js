// A source system whose customers change night after night, in several shapes of file.
import { parquetWriteFile } from 'hyparquet-writer';
import { columnsOf, CUSTOMER, customerFields, hash, writeCsv } from './yardstick.js';

const EXTRA = Array.from({ length: 44 }, (_, i) => ({ name: `a${i}`, type: i % 4 ? 'text' : 'integer' }));
/** Members share these, since making 44 fields for each row would take longer than loading them. */
const EXTRA_FIELDS = Array.from({ length: 10_007 }, (_, row) =>
  EXTRA.map(({ type }, i) => `${type === 'text' ? 'v' : ''}${hash(row, 100 + i) % 10_000}`).join(),
);
const REGIONS = ['EMEA', 'APAC', 'AMER'];

/** A definition, and the line that it makes of a customer's fields. */
export const SHAPES = {
  plain: { definition: CUSTOMER, line: (fields) => fields.join() },
  wide: {
    definition: { ...CUSTOMER, attributes: [...CUSTOMER.attributes, ...EXTRA] },
    line: (fields, id) => `${fields.join()},${EXTRA_FIELDS[id % EXTRA_FIELDS.length]}`,
  },
  twoPartKey: {
    definition: { ...CUSTOMER, businessKey: [{ name: 'region', type: 'text' }, ...CUSTOMER.businessKey] },
    line: (fields, id) => `${REGIONS[id % REGIONS.length]},${fields.join()}`,
  },
};

/** How many members in each thousand change, by kind. A member that is `replaced` leaves, and a new one comes. */
export const NIGHTS = {
  quiet: { moved: 1, edited: 0, replaced: 0 },
  nightly: { moved: 40, edited: 10, replaced: 10 },
  churn: { moved: 1000, edited: 0, replaced: 0 },
};

export class Source {
  nights = 0;

  constructor(size, shape) {
    this.shape = shape;
    this.members = Array.from({ length: size }, (_, id) => ({ id, moves: 0, edits: 0 }));
    this.nextId = this.versions = size;
    this.expect({ new: size, unchanged: 0 });
  }

  get asOf() {
    return new Date(Date.UTC(2024, 0, 1 + this.nights)).toISOString();
  }

  /** Sets what the next snapshot must do, as in the yardstick's `expected`. */
  expect(counts) {
    const { length } = this.members;
    const members = { new: 0, deleted: 0, versioned: 0, overwritten: 0, ...counts };
    this.expected = { rows: length, members, versions: this.versions, current: length };
  }

  pass({ moved, edited, replaced }) {
    const thousands = this.members.length / 1000;
    this.nights++;
    this.members = this.members.filter((member, i) => {
      // Each thousand fills every slot once, in a scattered order.
      const slot = (i * 387 + hash(Math.floor(i / 1000), this.nights)) % 1000;
      if (slot < moved) member.moves++;
      else if (slot < moved + edited) member.edits++;
      return slot < 1000 - replaced;
    });
    for (let i = 0; i < replaced * thousands; i++) this.members.push({ id: this.nextId++, moves: 0, edits: 0 });
    this.versions += (moved + replaced) * thousands;
    this.expect({
      new: replaced * thousands,
      deleted: replaced * thousands,
      versioned: moved * thousands,
      overwritten: edited * thousands,
      unchanged: (1000 - moved - edited - replaced) * thousands,
    });
  }

  writeCsv(path) {
    return writeCsv(path, columnsOf(this.shape.definition).header, this.members.length, (i) => {
      const { id, moves, edits } = this.members[i];
      return this.shape.line(customerFields(id, moves, edits), id);
    });
  }

  /** The plain shape's rows, with every column as text. */
  writeParquet(filename) {
    const columnData = columnsOf(CUSTOMER)
      .header.split(',')
      .map((name) => ({ name, type: 'STRING', data: [] }));
    for (const { id, moves, edits } of this.members) {
      customerFields(id, moves, edits).forEach((field, i) =>
        columnData[i].data.push(field[0] === '"' ? field.slice(1, -1) : field || null),
      );
    }
    parquetWriteFile({ filename, columnData, rowGroupSize: 100_000 });
    return filename;
  }
}
