import { hash } from 'node:crypto';
import type { BusinessKey } from './value.js';
import type { MemberId } from './version.js';

/** Stands for the unknown member, which has no business key. */
export const UNKNOWN_MEMBER: MemberId = '0'.repeat(32);

/** The text that a member's id is the hash of. No value holds a NUL, so it can part them. */
function keyText(key: BusinessKey): string {
  let text = '';
  for (const part of key) text += part === null ? '\0' : `=${part}\0`;
  return text;
}

export function memberId(salt: string, key: BusinessKey): MemberId {
  return hash('sha256', salt + keyText(key)).slice(0, 32);
}

/** The 32 bits that eight hexadecimal digits spell. */
export function wordAt(hex: string, start: number): number {
  let word = 0;
  for (let at = start; at < start + 8; at++) {
    const code = hex.charCodeAt(at);
    word = (word << 4) | ((code & 15) + (code >> 6) * 9);
  }
  return word;
}
