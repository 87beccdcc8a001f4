/** One of a format's sections, which `;` parts. Each token is a symbol such as `0` or `[h]`, or text to show as it is. */
export interface Section {
  tokens: Token[];
  /** Its condition, such as `[<=9999999]`. */
  applies?: (value: number) => boolean;
}

export interface Token {
  text: string;
  literal: boolean;
}

/** A spreadsheet takes no longer format. */
const LONGEST = 255;
const TOKEN = /"[^"]*"|[\\_*].|\[[^\]]*\]|general|am\/pm|a\/p|h+|m+|s+|./giu;
const SYMBOL = /^(?:[0#?.,%@eyd]|general|am\/pm|a\/p|h+|m+|s+|\[(?:h+|m+|s+)\])$/i;
const CONDITION = /^\[([<=>]{1,2})(-?[\d.]+)\]$/;

export function sectionsOf(code: string): Section[] {
  let section: Section = { tokens: [] };
  const sections = [section];
  for (const text of code.slice(0, LONGEST).match(TOKEN) ?? []) {
    const [, operator, bound] = CONDITION.exec(text) ?? [];
    if (text === ';') sections.push((section = { tokens: [] }));
    else if (operator) section.applies = comparison(operator, Number(bound));
    else if (SYMBOL.test(text)) section.tokens.push({ text: text.toLowerCase(), literal: false });
    else if (literalOf(text)) section.tokens.push({ text: literalOf(text), literal: true });
  }
  return sections;
}

function comparison(operator: string, bound: number): (value: number) => boolean {
  return (value) => operator.includes(value < bound ? '<' : value > bound ? '>' : '=');
}

/** Padding, colours and locales show no text. `[$€-407]` shows its `€`. */
function literalOf(token: string): string {
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith('\\')) return token.slice(1);
  if (token.startsWith('[')) return /^\[\$([^\]-]*)/.exec(token)?.[1] ?? '';
  return /^[_*]/.test(token) ? '' : token;
}

export function symbolsOf({ tokens }: Section): string {
  return tokens.map(({ text, literal }) => (literal ? '' : text === 'general' ? '0' : text)).join('');
}
