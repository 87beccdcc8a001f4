import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

export const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
export const PARQUET = 'application/vnd.apache.parquet';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';

/** A cell is a text, a number, a boolean, `{ serial }` for a date, or `{ xml }` for all that follows `<c r="A1"`. */
function cellXml(cell) {
  if (typeof cell === 'string') return ` t="inlineStr"><is><t>${cell.replaceAll('<', '&lt;')}</t></is>`;
  if (typeof cell === 'number') return `><v>${cell}</v>`;
  if (typeof cell === 'boolean') return ` t="b"><v>${Number(cell)}</v>`;
  return cell.xml ?? ` s="1"><v>${cell.serial}</v>`;
}

function sheetXml(rows) {
  const cells = (row, r) =>
    row.map((cell, c) => (cell === null ? '' : `<c r="${String.fromCharCode(65 + c)}${r}"${cellXml(cell)}</c>`));
  return `<worksheet ${MAIN}><sheetData>${rows.map((row, i) => `<row r="${i + 1}">${cells(row, i + 1).join('')}</row>`).join('')}</sheetData></worksheet>`;
}

function relationships(targets) {
  const each = targets.map(
    ([type, target], i) => `<Relationship Id="r${i}" Type="${OFFICE}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** `sheets` has each sheet's rows by its name. `parts` replace parts of the archive. */
export function workbook(sheets, { date1904 = false, parts = {} } = {}) {
  const names = Object.keys(sheets);
  const listed = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join('');
  const all = {
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${OFFICE}"><workbookPr date1904="${Number(date1904)}"/><sheets>${listed}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, i) => ['worksheet', `s${i}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, sheetXml(sheets[name])])),
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(all).map(([name, xml]) => [name, strToU8(xml)])));
}

/** Each column is its element of the schema, with its `data`. */
export function parquet(columns, options?) {
  const elements = columns.map(({ data: _, ...element }) => ({ repetition_type: 'OPTIONAL', ...element }));
  const schema = [{ name: 'root', num_children: columns.length }, ...elements];
  return new Uint8Array(
    parquetWriteBuffer({ schema, columnData: columns.map(({ name, data }) => ({ name, data })), ...options }),
  );
}

export const parquetText = (name, data) => ({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', data });
