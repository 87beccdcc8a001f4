import { invalidRequest } from './errors.js';

/** One of the user's tables or views. Its names are exact, as if they were in quotes. */
export interface TablePlace {
  schema: string;
  name: string;
  /** Without it, the table is in the service's own database. */
  connection?: string | undefined;
}

/** A part of a dotted name. */
export interface NamePart {
  text: string;
  isQuoted: boolean;
}

const PART = /"((?:[^"]|"")+)"|([^".]+)/y;

/** Splits a name at the dots that are outside double quotes. Null where a part is empty or a quote is stray. */
export function nameParts(name: string): NamePart[] | null {
  const parts: NamePart[] = [];
  for (PART.lastIndex = 0; ; PART.lastIndex++) {
    const [, inQuotes, bare] = PART.exec(name) ?? [];
    const text = inQuotes?.replaceAll('""', '"') ?? bare;
    if (text === undefined) return null;
    parts.push({ text, isQuoted: bare === undefined });
    if (name[PART.lastIndex] !== '.') return PART.lastIndex === name.length ? parts : null;
  }
}

/** Reads the parameter `table`. */
export function parseTableName(text: string, connection?: string): TablePlace {
  const [schema, name, ...more] = nameParts(text) ?? [];
  if (schema && name && more.length === 0) return { schema: schema.text, name: name.text, connection };
  throw invalidRequest(
    '`table` is not a schema and a name.',
    'Write it as legacy.customer. Put a part that has a dot or a quote in double quotes, and double the quote.',
  );
}

/** As `parseTableName` reads it, and with its connection. */
export function showTable({ schema, name, connection }: TablePlace): string {
  const parts = [schema, name].map((part) => (/^\w+$/.test(part) ? part : `"${part.replaceAll('"', '""')}"`));
  return parts.join('.') + (connection === undefined ? '' : ` (on the connection ${connection})`);
}
