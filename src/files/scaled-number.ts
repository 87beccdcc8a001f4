import { numberCell, type TypedCell } from '../values/cells.js';

/** A decimal as Parquet and Kafka Connect hold it: an integer, or its two's complement bytes, and a scale. */
export function scaledNumber(unscaled: number | bigint | Uint8Array, scale: number): TypedCell {
  const integer = unscaled instanceof Uint8Array ? signedInteger(unscaled) : BigInt(unscaled);
  if (scale <= 0 || scale > 1000) return numberCell(scale === 0 ? String(integer) : `${integer}e${-scale}`);
  const digits = String(integer < 0n ? -integer : integer).padStart(scale + 1, '0');
  return numberCell(`${integer < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
}

function signedInteger(bytes: Uint8Array): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
}
