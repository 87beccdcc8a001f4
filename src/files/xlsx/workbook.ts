import { posix } from 'node:path';
import { damagedWorkbook, type Archive, type Part } from './archive.js';
import { readNumberFormats, type NumberFormat } from './number-formats.js';
import { SharedStrings, unescapeText } from './strings.js';
import { readXml } from './xml.js';

export interface Sheet {
  name: string;
  hidden: boolean;
  part: Part;
}

export interface Workbook {
  sheets: Sheet[];
  strings: SharedStrings;
  /** By a cell's style. */
  formats: NumberFormat[];
  /** Its dates count from 1904, as on early Macs. */
  from1904: boolean;
  /** It asks to be calculated when it is opened, so a formula's stored 0 may be a stand-in. */
  awaitsCalculation: boolean;
}

interface Link {
  kind: string;
  path: string;
}

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const path = pathOf(await readLinks(archive, ''), 'officeDocument');
  if (!path?.endsWith('.xml')) throw damagedWorkbook('it is another kind of document, such as .xlsb');
  const links = await readLinks(archive, path);
  const workbook: Workbook = {
    sheets: [],
    strings: new SharedStrings(),
    formats: [],
    from1904: false,
    awaitsCalculation: false,
  };
  await readXml(archive.part(path), {
    open(name, attributes) {
      if (name === 'workbookPr') workbook.from1904 ||= isOn(attributes.date1904);
      if (name === 'calcPr') workbook.awaitsCalculation = isOn(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const link = links.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1] ?? '');
      if (link?.kind !== 'worksheet') return;
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      workbook.sheets.push({ name: unescapeText(attributes.name ?? ''), hidden, part: archive.part(link.path) });
      if (workbook.sheets.length > links.size) throw damagedWorkbook('it lists a sheet more than once');
    },
  });
  if (workbook.sheets.length === 0) throw damagedWorkbook('it has no sheet');
  const [styles, strings] = ['styles', 'sharedStrings'].map((kind) => pathOf(links, kind));
  if (strings) await workbook.strings.read(archive.part(strings));
  if (styles) workbook.formats = await readNumberFormats(archive.part(styles));
  return workbook;
}

function isOn(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true';
}

function pathOf(links: ReadonlyMap<string, Link>, kind: string): string | undefined {
  return [...links.values()].find((link) => link.kind === kind)?.path;
}

const MOST_LINKS = 5000;

/** The parts that the part at `owner` refers to, by id. */
async function readLinks(archive: Archive, owner: string): Promise<Map<string, Link>> {
  const folder = posix.dirname(owner);
  const links = new Map<string, Link>();
  await readXml(archive.part(posix.join(folder, '_rels', `${posix.basename(owner)}.rels`)), {
    open(name, { Id = '', Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      links.set(Id, { kind: posix.basename(Type), path: posix.resolve('/', folder, Target).slice(1) });
      if (links.size > MOST_LINKS) throw damagedWorkbook(`it has more than ${MOST_LINKS} sheets`);
    },
  });
  return links;
}
