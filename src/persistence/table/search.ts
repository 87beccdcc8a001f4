// Search ignores case, accents and kinds of dash. It needs no extension, and does not depend on the database's locale.
import type { Bindings } from '../sql/bindings.js';
import type { Layout } from './layout.js';

/** Combining accents and the soft hyphen, as both JavaScript and PostgreSQL read them. */
const IGNORED = '[\\u0300-\\u036f\\u00ad]';

/** Characters that count as another, although Unicode does not decompose them into it. */
const ALIKE = { '-': '‐‑‒–—―−﹘﹣－', d: 'đĐ', h: 'ħĦ', i: 'ı', l: 'łŁ', o: 'øØ', ß: 'ẞ', σ: 'ς' };
const PLAIN = new Map(Object.entries(ALIKE).flatMap(([plain, all]) => Array.from(all, (each) => [each, plain])));

/** PostgreSQL passes a function 100 arguments at most. */
const MOST_JOINED = 99;

/** A match's rank is 0 where its key is the text as typed, 1 where its key or a part of it reads as that, else 2. */
export const RANKS = [0, 1, 2] as const;

const plainOf = (character: string) => PLAIN.get(character) ?? character.toLowerCase();

function joined(columns: readonly string[]): string {
  if (columns.length <= MOST_JOINED) return `concat_ws(' ', ${columns.join(', ')})`;
  return joined([joined(columns.slice(0, MOST_JOINED)), ...columns.slice(MOST_JOINED)]);
}

/** SQL that compares the table, as `v`, with a text. */
export class Search {
  private readonly wanted: string;
  /** The other spellings of the wanted characters. Under the collation "C", `lower` knows only ASCII. */
  private readonly spellings: string[];

  constructor(
    private readonly layout: Layout,
    private readonly text: string,
    private readonly bindings: Bindings,
  ) {
    const bare = text.normalize('NFD').replace(new RegExp(IGNORED, 'g'), '').normalize('NFC');
    const characters = Array.from(bare, plainOf);
    const distinct = new Set(characters);
    const capitals = [...distinct].map((character) => character.toUpperCase());
    this.wanted = characters.join('');
    this.spellings = [...new Set([...PLAIN.keys(), ...capitals, ...Array.from(bare)])].filter(
      (each) => each > '\x7f' && each !== plainOf(each) && distinct.has(plainOf(each)),
    );
  }

  matches(): string {
    const { key, values } = this.layout.row('v');
    return `strpos(${this.plain(joined([...key, ...values]))}, ${this.bindings.bind(this.wanted, 'text')}) > 0`;
  }

  hasRank(rank: number): string {
    const tests = [() => this.isKey(), () => this.readsAsKey()].slice(0, rank + 1);
    return tests.map((test, i) => (i < rank ? `(${test()}) IS NOT TRUE` : `(${test()})`)).join(' AND ');
  }

  rank(): string {
    return `CASE WHEN ${this.isKey()} THEN 0 WHEN ${this.readsAsKey()} THEN 1 ELSE 2 END`;
  }

  private isKey(): string {
    const { key } = this.layout.row('v');
    // A single text column is then found by its index.
    return `${key.length === 1 ? `${key[0]}::text` : joined(key)} = ${this.bindings.bind(this.text, 'text')}`;
  }

  private readsAsKey(): string {
    const { key } = this.layout.row('v');
    const texts = [joined(key), ...(key.length > 1 ? key.map((part) => joined([part])) : [])];
    return `${this.bindings.bind(this.wanted, 'text')} IN (${texts.map((text) => this.plain(text)).join(', ')})`;
  }

  /** Most text is ASCII, which is spared the slow steps. */
  private plain(expression: string): string {
    const bind = (value: string) => this.bindings.bind(value, 'text');
    const text = `(${expression} COLLATE "C")`;
    const bare = `normalize(regexp_replace(normalize(${text}, NFD), ${bind(IGNORED)}, '', 'g'), NFC)`;
    const [from, to] = [this.spellings, this.spellings.map(plainOf)].map((list) => bind(list.join('')));
    return `lower(CASE WHEN ${text} ~ ${bind('[^\\u0001-\\u007f]')} THEN translate(${bare}, ${from}, ${to}) ELSE ${text} END)`;
  }
}
