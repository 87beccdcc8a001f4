// The only places where a user's text becomes part of a statement. Values are bound wherever PostgreSQL allows it.

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** For views and other DDL, which take no parameters. The `E` form reads the same under any server setting. */
export function literal(value: string | null): string {
  if (value === null) return 'NULL';
  const quoted = value.replaceAll("'", "''");
  return value.includes('\\') ? `E'${quoted.replaceAll('\\', '\\\\')}'` : `'${quoted}'`;
}

const COPY_SPECIAL = /[\\\t\n\r]/;
const COPY_ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** One field in COPY's text format. */
export function copyField(value: string | null): string {
  if (value === null) return '\\N';
  return COPY_SPECIAL.test(value) ? value.replace(/[\\\t\n\r]/g, (special) => COPY_ESCAPES[special] ?? special) : value;
}

const COPY_UNESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The value of a field as COPY prints it. */
export function fromCopyField(field: string): string | null {
  if (!field.includes('\\')) return field;
  return field === '\\N' ? null : field.replace(/\\(.)/g, (_, escaped: string) => COPY_UNESCAPES[escaped] ?? escaped);
}

export function copyLine(fields: readonly (string | null)[]): string {
  let line = copyField(fields[0] ?? null);
  for (let i = 1; i < fields.length; i++) line += `\t${copyField(fields[i] ?? null)}`;
  return `${line}\n`;
}

/** Selects a `uuid` column as a `MemberId`. */
export function memberText(column: string): string {
  return `encode(uuid_send(${column}), 'hex')`;
}

/** An array parameter, cast. The subquery hides its length, so the planner probes an index however long it is. */
export function hiddenArray(parameter: number, type: string): string {
  return `(SELECT $${parameter}::${type}[])`;
}

/** An array parameter of values that need no quoting, such as member ids. The driver's own quoting is far slower. */
export function plainArray(values: readonly string[]): string {
  return `{${values.join(',')}}`;
}

const ARRAY_SPECIAL = /["\\]/;

/** An array parameter of any values. */
export function quotedArray(values: readonly (string | null)[]): string {
  const quote = (value: string) => `"${ARRAY_SPECIAL.test(value) ? value.replace(/["\\]/g, '\\$&') : value}"`;
  return plainArray(values.map((value) => (value === null ? 'NULL' : quote(value))));
}
