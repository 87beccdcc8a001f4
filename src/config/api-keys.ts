import { SettingsError } from './settings-error.js';

/** Each role may do all that those before it may. */
export const ROLES = ['read', 'write', 'admin'] as const;
export type RoleName = (typeof ROLES)[number];

export interface ApiKey {
  role: RoleName;
  /** What logs and batches call the key. */
  name: string;
  secret: string;
}

const ENTRY = /^(?<role>read|write|admin)(?:\/(?<name>[\w.-]{1,64}))?:(?<secret>[\x21-\x7e]+)$/;

/** Reads `role:secret` or `role/name:secret`, separated by commas. Its errors never quote the text. */
export function parseApiKeys(text: string): ApiKey[] {
  const keys: ApiKey[] = [];
  for (const [index, entry] of text.split(',').entries()) {
    const parts = ENTRY.exec(entry.trim())?.groups as (Omit<ApiKey, 'name'> & { name?: string }) | undefined;
    if (!parts) {
      throw new SettingsError(
        `Entry ${index + 1} of DIMKEEPER_API_KEYS must be role:secret or role/name:secret. ` +
          'The roles are read, write and admin, and a secret is printable ASCII without spaces or commas.',
      );
    }
    const { role, secret } = parts;
    if (keys.some((key) => key.secret === secret)) {
      throw new SettingsError(`Entry ${index + 1} of DIMKEEPER_API_KEYS repeats a secret. Give each key its own.`);
    }
    keys.push({ role, secret, name: parts.name ?? `${role}-${keys.filter((key) => key.role === role).length + 1}` });
  }
  return keys;
}
