import { errorCell, timeCell, type Cell } from '../../values/cells.js';
import type { Grid } from '../header.js';
import type { SourceRecord } from '../records.js';
import { overLimit } from '../refusals.js';
import { damagedWorkbook } from './archive.js';
import { formattedNumber } from './number-formats.js';
import { StringText, unescapeText } from './strings.js';
import type { Sheet, Workbook } from './workbook.js';
import { scanXml, type Attributes, type XmlHandler } from './xml.js';

export class SheetGrid implements Grid {
  constructor(
    readonly sheet: Sheet,
    private readonly workbook: Workbook,
  ) {}

  async *rows(): AsyncGenerator<SourceRecord[]> {
    const scanner = new SheetScanner(this.sheet, this.workbook);
    for await (const _ of scanXml(this.sheet.part, scanner)) yield scanner.finished.splice(0);
  }
}

class SheetScanner implements XmlHandler {
  readonly finished: SourceRecord[] = [];
  private readonly inline: StringText;
  private cells: Cell[] = [];
  private line = 0;
  private column = 0;
  private attributes: Attributes = {};
  private value: string | undefined;
  private inValue = false;
  private hasFormula = false;

  constructor(
    private readonly sheet: Sheet,
    private readonly workbook: Workbook,
  ) {
    this.inline = new StringText(sheet.part.limits);
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.attributes = attributes;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.value = undefined;
      this.hasFormula = false;
    } else if (name === 'v') {
      this.inValue = true;
      this.value = '';
    } else if (name === 'row') {
      const stated = Number(attributes.r);
      this.line = stated > this.line && stated < 2 ** 30 ? Math.floor(stated) : this.line + 1;
      this.column = -1;
      this.cells = [];
    } else if (name === 'f') this.hasFormula = true;
    else this.inline.open(name);
  }

  text(text: string): void {
    if (this.inValue) this.value += text;
    else this.inline.text(text);
  }

  close(name: string): void {
    if (name === 'v') this.inValue = false;
    else if (name === 'c') this.place(this.cell());
    else if (name !== 'row') this.inline.close(name);
    else if (this.cells.length > 0) this.finished.push({ row: 0, line: this.line, cells: this.cells });
  }

  private place(cell: Cell): void {
    if (cell === null) return;
    const { limits } = this.sheet.part;
    if (this.column >= limits.columns) throw overLimit(`Row ${this.line}`, 'columns', limits);
    if (this.column < 0) throw damagedWorkbook(`a cell in row ${this.line} has no address`);
    while (this.cells.length < this.column) this.cells.push(null);
    this.cells[this.column] = cell;
  }

  private cell(): Cell {
    const { value, workbook } = this;
    const { t: type, s: style } = this.attributes;
    if (type === 'inlineStr') return this.inline.take();
    if (type === 'str' && value !== undefined) return unescapeText(value);
    if (!value) return this.hasFormula ? errorCell('A formula that was saved without its result') : null;
    if (type === 'b') return value === '1';
    if (type === 'e') return errorCell(value);
    if (type === 'd') return timeCell(value);
    if (type !== 's')
      return formattedNumber(value, workbook.formats[Number(style ?? 0)] ?? 'number', workbook.from1904);
    const text = workbook.strings.get(Number(value));
    if (text === undefined) throw damagedWorkbook(`a cell in row ${this.line} refers to a string that it lacks`);
    return text;
  }
}

/** `C7` is in column 2. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}
