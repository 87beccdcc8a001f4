declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** Parses an answer. A number that a double would round keeps its digits, which `JSON.stringify` writes back. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_name, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source && context.source !== String(value)
      ? JSON.rawJSON(context.source)
      : value,
  );
}
