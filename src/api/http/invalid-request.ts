import { DimkeeperError } from '../../model/errors.js';

export function invalidRequest(detail: string, hint: string): DimkeeperError {
  return new DimkeeperError('invalid_request', { detail, hint });
}

/** A caller's text for a message: quoted, and cut short where it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

/** `what` is "parameter" or "property". */
export function unknownName(what: string, name: string, known: readonly string[]): DimkeeperError {
  const letters = (text: string) => [...text.toLowerCase().replace(/[^a-z]/g, '')].sort().join('');
  const meant = known.find((candidate) => letters(candidate) === letters(name));
  const choices = known.length > 0 ? `use one of: ${known.map((each) => `\`${each}\``).join(', ')}` : '';
  return invalidRequest(
    `The ${what} ${quote(name)} is not known here.`,
    meant
      ? `Did you mean \`${meant}\`?`
      : choices
        ? `Leave it out, or ${choices}.`
        : 'Leave it out: this route takes none.',
  );
}
