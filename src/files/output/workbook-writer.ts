import { strToU8, Zip, ZipDeflate } from 'fflate';
import { DimkeeperError } from '../../model/errors.js';
import { DAY_SECONDS, secondsOf } from '../../time/calendar.js';
import { cellText, type Cell } from '../../values/cells.js';
import type { Spill } from '../spill.js';
import type { OutputRow, TableWriter } from './table-writer.js';

// What a spreadsheet can open.
const MAX_ROWS = 1_048_576;
const MAX_TEXT = 32_767;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const links = (targets: Record<string, string>) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(([kind, target]) => `<Relationship Id="${kind}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
    .join('')}</Relationships>`;

const contentType = (part: string, kind: string) =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;

const PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    ${contentType('workbook', 'sheet.main')}${contentType('styles', 'styles')}
    ${contentType('worksheets/sheet1', 'worksheet')}</Types>`,
  '_rels/.rels': links({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': links({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}">
    <sheets><sheet name="Versions" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${MAIN}>
    <numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/></numFmts>
    <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
    <cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="164" applyNumberFormat="1"/></cellXfs></styleSheet>`,
};

/** Writes one sheet as its rows come. What a cell would round, such as a time or a long number, is written as text. */
export class WorkbookWriter implements TableWriter {
  private readonly zip: Zip;
  private readonly sheet: ZipDeflate;
  private readonly columns: string[];
  private rows = 0;

  constructor(names: readonly string[], output: Spill) {
    this.zip = new Zip((error, bytes) => {
      if (error) throw error;
      output.append(bytes);
    });
    for (const [path, xml] of Object.entries(PARTS)) this.part(path).push(strToU8(DECLARATION + xml), true);
    this.columns = names.map((_, column) => columnName(column));
    this.sheet = this.part('xl/worksheets/sheet1.xml');
    const widths = `<cols><col min="1" max="${names.length}" width="20" customWidth="1"/></cols>`;
    this.sheet.push(strToU8(`${DECLARATION}<worksheet ${MAIN}>${widths}<sheetData>`));
    this.write([names]);
  }

  write(rows: readonly OutputRow[]): void {
    let xml = '';
    for (const row of rows) {
      if (++this.rows > MAX_ROWS) throw tooMuch(`${MAX_ROWS.toLocaleString('en-US')} rows`);
      const cells = row.map((cell, i) =>
        cell == null ? '' : `<c r="${this.columns[i]}${this.rows}"${cellXml(cell)}</c>`,
      );
      xml += `<row r="${this.rows}">${cells.join('')}</row>`;
    }
    this.sheet.push(strToU8(xml));
  }

  end(): void {
    this.sheet.push(strToU8('</sheetData></worksheet>'), true);
    this.zip.end();
  }

  private part(path: string): ZipDeflate {
    const part = new ZipDeflate(path, { level: 1 });
    this.zip.add(part);
    return part;
  }
}

function columnName(column: number): string {
  return (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

function cellXml(cell: NonNullable<Cell>): string {
  if (typeof cell === 'boolean') return ` t="b"><v>${Number(cell)}</v>`;
  const text = cellText(cell);
  const kind = typeof cell === 'object' ? cell.kind : 'text';
  if (kind === 'number' && text.replace(/\D/g, '').length <= 15) return `><v>${text}</v>`;
  if (kind === 'time' && text.length === 10 && text >= '1900-03-01') {
    return ` s="1"><v>${secondsOf(text) / DAY_SECONDS + 25_569}</v>`;
  }
  if (text.length > MAX_TEXT) throw tooMuch(`${MAX_TEXT.toLocaleString('en-US')} characters in a cell`);
  return ` t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

function escaped(text: string): string {
  const hex = (character: string) => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return text
    .replace(/_(?=x[\da-fA-F]{4}_)|[^\t\n -\ufffd]/g, (character) => `_x${hex(character)}_`)
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function tooMuch(limit: string): DimkeeperError {
  return new DimkeeperError('limit_exceeded', {
    detail: `A workbook holds at most ${limit}.`,
    hint: 'Ask for CSV, or narrow the export with `at` or `current`.',
  });
}
