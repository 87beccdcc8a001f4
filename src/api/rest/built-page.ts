import { fileURLToPath } from 'node:url';
import type { RequestHandler } from 'express';

export const BUILT = fileURLToPath(new URL('../../../console', import.meta.url));

/** Nothing is loaded from another host, and no script is inline. */
export const POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'";

/** GraphiQL and Swagger UI write styles, and have inline fonts and images. */
export const EDITOR_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'; font-src 'self' data:; img-src 'self' data:`;

export function page(file: string, policy: string): RequestHandler {
  const headers = { 'Content-Security-Policy': policy, 'Cache-Control': 'no-cache', 'Referrer-Policy': 'no-referrer' };
  return (_request, response) => response.sendFile(file, { root: BUILT, headers });
}
