import type { Trend } from '../api/types';
import { DAY } from './time';

export type Step = Trend['step'];

/** The first day of the period that is `count` steps on. */
export function stepOn(from: string, step: Step, count = 1): string {
  const date = new Date(from);
  if (step === 'day') date.setUTCDate(date.getUTCDate() + count);
  else date.setUTCMonth(date.getUTCMonth() + count * (step === 'year' ? 12 : 1));
  return date.toISOString().slice(0, 10);
}

/** How many steps lie between the first days of two periods. */
export function stepsBetween(first: string, second: string, step: Step): number {
  const days = { day: 1, month: 365.2425 / 12, year: 365.2425 }[step];
  return Math.round((Date.parse(second) - Date.parse(first)) / DAY / days);
}

export function periodName(from: string, step: Step): string {
  return new Date(from).toLocaleDateString('en-GB', {
    timeZone: 'UTC',
    year: 'numeric',
    month: step === 'year' ? undefined : 'short',
    day: step === 'day' ? 'numeric' : undefined,
  });
}
