import { SettingsError } from './settings-error.js';

/** Each role may do all that those before it may. */
export const ROLES = ['read', 'write', 'admin'] as const;
export type RoleName = (typeof ROLES)[number];

export interface ApiKey {
  role: RoleName;
  /** What logs and batches call the key. */
  name: string;
  /** Names, in which `*` stands for any characters. Without them the key reaches every dimension. */
  dimensions?: string[] | undefined;
  secret: string;
}

const ENTRY =
  /^(?<role>read|write|admin)(?:\/(?<name>[\w.-]{1,64})(?:\/(?<dimensions>[^:]*))?)?:(?<secret>[\x21-\x7e]+)$/;
const NAME_PATTERN = /^[a-z*][a-z0-9_*]*$/;

type Parts = Pick<ApiKey, 'role' | 'secret'> & { name?: string; dimensions?: string };

/** Reads `role[/name[/dimensions]]:secret`, separated by commas. Its errors never quote the text. */
export function parseApiKeys(text: string): ApiKey[] {
  const keys: ApiKey[] = [];
  for (const [index, entry] of text.split(',').entries()) {
    const parts = ENTRY.exec(entry.trim())?.groups as Parts | undefined;
    if (!parts) {
      throw new SettingsError(
        `Entry ${index + 1} of DIMKEEPER_API_KEYS must be role:secret, role/name:secret or role/name/dimensions:secret. ` +
          'The roles are read, write and admin, and a secret is printable ASCII without spaces or commas.',
      );
    }
    const { role, secret } = parts;
    if (keys.some((key) => key.secret === secret)) {
      throw new SettingsError(`Entry ${index + 1} of DIMKEEPER_API_KEYS repeats a secret. Give each key its own.`);
    }
    const dimensions = parts.dimensions?.split('+');
    if (dimensions?.some((pattern) => !NAME_PATTERN.test(pattern))) {
      throw new SettingsError(
        `Entry ${index + 1} of DIMKEEPER_API_KEYS must name its dimensions as in customer+crm_*: ` +
          'in lower case, joined by +, with * for any characters.',
      );
    }
    const name = parts.name ?? `${role}-${keys.filter((key) => key.role === role).length + 1}`;
    keys.push({ role, name, dimensions, secret });
  }
  return keys;
}
