import type { Limits } from '../../config/limits.js';
import { overLimit } from '../refusals.js';
import type { Part } from './archive.js';
import { readXml } from './xml.js';

/** Gathers the text of a string, plain or in runs of rich text. Phonetic guides are no part of it. */
export class StringText {
  private gathered = '';
  private inText = false;
  private inGuide = false;

  constructor(private readonly limits: Limits) {}

  open(name: string): void {
    if (name === 't') this.inText = !this.inGuide;
    else if (name === 'rPh') this.inGuide = true;
  }

  text(text: string): void {
    if (!this.inText) return;
    this.gathered += text;
    if (this.gathered.length > this.limits.fieldLength) throw overLimit('A cell', 'fieldLength', this.limits);
  }

  close(name: string): void {
    if (name === 't') this.inText = false;
    else if (name === 'rPh') this.inGuide = false;
  }

  take(): string {
    const text = unescapeText(this.gathered);
    this.gathered = '';
    return text;
  }
}

/** A workbook spells a character that XML cannot hold as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

const PAGE_STRINGS = 1024;

/** The strings that cells refer to by number. They are packed in pages, as millions of small ones cost far more. */
export class SharedStrings {
  private readonly pages: { text: string; ends: Uint32Array }[] = [];

  async read(part: Part): Promise<void> {
    const string = new StringText(part.limits);
    const unpacked: string[] = [];
    await readXml(part, {
      open: (name) => string.open(name),
      text: (text) => string.text(text),
      close: (name) => {
        if (name !== 'si') string.close(name);
        else if (unpacked.push(string.take()) === PAGE_STRINGS) this.pack(unpacked.splice(0));
      },
    });
    this.pack(unpacked);
  }

  get(index: number): string | undefined {
    const page = this.pages[Math.floor(index / PAGE_STRINGS)];
    const end = page?.ends[index % PAGE_STRINGS];
    return end === undefined ? undefined : page?.text.slice(page.ends[(index % PAGE_STRINGS) - 1] ?? 0, end);
  }

  private pack(strings: readonly string[]): void {
    let end = 0;
    this.pages.push({ text: strings.join(''), ends: Uint32Array.from(strings, (string) => (end += string.length)) });
  }
}
