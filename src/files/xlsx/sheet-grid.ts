import { errorCell, timeCell, type Cell } from '../../values/cells.js';
import { isBlank, type Grid } from '../header.js';
import type { SourceRecord } from '../records.js';
import { overLimit } from '../refusals.js';
import { damagedWorkbook } from './archive.js';
import { generalNumber } from './number-formats.js';
import { columnOf, FillDown, lineOf, readMerges, setCell, type Merge } from './ranges.js';
import { StringText, unescapeText } from './strings.js';
import type { Sheet, Workbook } from './workbook.js';
import { scanXml, type Attributes, type XmlHandler } from './xml.js';

const UNCALCULATED = errorCell('A formula never calculated (open and save the workbook)');

const BOOLEANS = new Map(Object.entries({ 1: true, true: true, 0: false, false: false }));

export class SheetGrid implements Grid {
  private merges: Merge[] = [];

  constructor(
    readonly sheet: Sheet,
    private readonly workbook: Workbook,
  ) {}

  /** Gives merged cells' values to each of their rows from now on. A title or a heading is no value of a row. */
  async fillMergesBelow(headerLine: number): Promise<void> {
    this.merges = (await readMerges(this.sheet.part)).filter(({ top }) => top > headerLine);
  }

  async *rows(): AsyncGenerator<SourceRecord[]> {
    const scanner = new SheetScanner(this.sheet, this.workbook, new FillDown(this.merges));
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
  private formula: Attributes | undefined;

  constructor(
    private readonly sheet: Sheet,
    private readonly workbook: Workbook,
    private readonly fillDown: FillDown,
  ) {
    this.inline = new StringText(sheet.part.limits);
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.attributes = attributes;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.value = undefined;
      this.formula = undefined;
    } else if (name === 'v') {
      this.inValue = true;
      this.value = '';
    } else if (name === 'row') {
      const stated = Number(attributes.r);
      this.line = stated > this.line && stated < 2 ** 30 ? Math.floor(stated) : this.line + 1;
      this.column = -1;
      this.cells = [];
    } else if (name === 'f') this.formula = attributes;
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
    else this.finishRow();
  }

  private finishRow(): void {
    const { line, cells } = this;
    // With no value of its own, it is only the lower part of the row above.
    if (cells.every(isBlank)) return;
    this.fillDown.fill(line, cells);
    this.finished.push({ row: 0, line, cells });
  }

  private place(cell: Cell): void {
    if (cell === null) return;
    const { limits } = this.sheet.part;
    if (this.column >= limits.columns) throw overLimit(`Row ${this.line}`, 'columns', limits);
    if (this.column < 0) throw damagedWorkbook(`a cell in row ${this.line} has no address`);
    setCell(this.cells, this.column, cell);
    if (cell === UNCALCULATED && this.formula?.t === 'array') this.spoilArray(this.formula.ref?.split(':')[1] ?? '');
  }

  /** Only the first cell of an array holds its formula. The others look like plain values. */
  private spoilArray(corner: string): void {
    const last = Math.min(columnOf(corner), this.sheet.part.limits.columns - 1);
    for (let column = this.column; column <= last; column++)
      this.fillDown.start(column, lineOf(corner) || 0, UNCALCULATED);
  }

  /** A program that cannot calculate stores no result, or a stand-in, and then asks for a calculation on opening. */
  private lacksResult(): boolean {
    const { value, attributes, workbook } = this;
    if (value === undefined) return true;
    if (value === '') return attributes.t !== 'str' || workbook.awaitsCalculation;
    return workbook.awaitsCalculation && Number(value) === 0 && attributes.t !== 'b' && attributes.t !== 's';
  }

  private cell(): Cell {
    const { value, workbook } = this;
    const { t: type, s: style } = this.attributes;
    if (type === 'inlineStr') return this.inline.take() || (this.formula ? UNCALCULATED : '');
    if (this.formula && this.lacksResult()) return UNCALCULATED;
    if (type === 'str' && value !== undefined) return unescapeText(value);
    if (!value) return null;
    if (type === 'b') return BOOLEANS.get(value.trim().toLowerCase()) ?? errorCell(value);
    if (type === 'e') return errorCell(value);
    if (type === 'd') return timeCell(value);
    if (type !== 's') return (workbook.formats[Number(style ?? 0)] ?? generalNumber)(value, workbook.from1904);
    const text = workbook.strings.get(Number(value));
    if (text === undefined) throw damagedWorkbook(`a cell in row ${this.line} refers to a string that it lacks`);
    return text;
  }
}
