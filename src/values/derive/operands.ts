import { Decimal } from 'decimal.js';
import type { Value } from '../../model/value.js';
import { cellText, invalidValue, numberCell, ValueFault, type Cell } from '../cells.js';

/** Sums and products of any values that a source holds are exact at this precision. */
export const Exact = Decimal.clone({ precision: 1000, rounding: Decimal.ROUND_HALF_UP });

/** An input field's value. Text in a file may be a number, and only its field knows how that is spelled. */
export interface FieldValue {
  cell: NonNullable<Cell>;
  readNumber: (cell: Cell) => Value | ValueFault;
}

export type Operand = null | boolean | string | Decimal | FieldValue;

/** Ends the evaluation of one row, which is then rejected. */
export class DeriveFault extends Error {
  constructor(readonly fault: ValueFault) {
    super(fault.message);
  }
}

const isField = (operand: Operand): operand is FieldValue =>
  typeof operand === 'object' && operand !== null && 'cell' in operand;

export function asCell(operand: Operand): Cell {
  if (isField(operand)) return operand.cell;
  return Exact.isDecimal(operand) ? numberCell(operand.toFixed()) : operand;
}

export function asText(operand: Operand): string {
  const cell = asCell(operand);
  return cell === null ? '' : cellText(cell);
}

export function isNumber(operand: Operand): boolean {
  const cell = isField(operand) ? operand.cell : null;
  return Exact.isDecimal(operand) || (typeof cell === 'object' && cell?.kind === 'number');
}

export function asNumber(operand: NonNullable<Operand>): Decimal {
  if (Exact.isDecimal(operand)) return operand;
  const digits = isField(operand) ? operand.readNumber(operand.cell) : String(operand);
  if (digits instanceof ValueFault) throw new DeriveFault(digits);
  if (digits !== null && /^-?\d+(\.\d+)?$/.test(digits)) return new Exact(digits);
  throw new DeriveFault(invalidValue(asText(operand), 'is not a number, and `derive` computes with it. Correct it.'));
}

/** A file has only text, so the ways in which it spells `false` and zero are false too. */
export function isTrue(operand: Operand): boolean {
  return !/^(|false|-?0+(\.0+)?)$/i.test(asText(operand));
}

/** As numbers where either is one, and otherwise as text. */
export function compare(a: NonNullable<Operand>, b: NonNullable<Operand>): number {
  if (isNumber(a) || isNumber(b)) return asNumber(a).comparedTo(asNumber(b));
  if (typeof a === 'boolean' || typeof b === 'boolean') return Number(isTrue(a)) - Number(isTrue(b));
  const [left, right] = [asText(a), asText(b)];
  return left === right ? 0 : left < right ? -1 : 1;
}
