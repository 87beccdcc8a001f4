import { strFromU8, unzipSync } from 'fflate';

const CONTENTS = 'xl/workbook.xml';
/** A list of sheets takes kilobytes. */
const MOST_BYTES = 2 ** 24;

/** The names of a workbook's sheets. It rejects where the file is none. */
export async function sheetsOf(file: File): Promise<string[]> {
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()), {
    filter: ({ name, originalSize }) => name === CONTENTS && originalSize < MOST_BYTES,
  });
  const contents = new DOMParser().parseFromString(strFromU8(parts[CONTENTS]!), 'text/xml');
  return Array.from(contents.getElementsByTagNameNS('*', 'sheet'), (sheet) => sheet.getAttribute('name') ?? '');
}
