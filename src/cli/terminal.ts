import { once } from 'node:events';

// Controls, line separators, and the marks that reorder the text around them.
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** The text with every character that a terminal would obey spelled as JSON spells it. */
export function inert(text: string, kept = ''): string {
  return text.replace(ACTIVE, (character) =>
    kept.includes(character)
      ? character
      : (SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Results go to standard output. */
export function print(lines: string[]): Promise<void> {
  return write(lines.map((line) => `${inert(line)}\n`).join(''));
}

/** Everything else goes to standard error, so that results can be piped. */
export function note(lines: string | string[]): void {
  const shown = [lines].flat().map((line) => `${inert(line)}\n`);
  process.stderr.write(shown.join(''));
}

export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString('en-US')} ${n === 1 ? noun : plural}`;
}
