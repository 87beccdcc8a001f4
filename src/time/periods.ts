import type { Day } from './time.js';

export const STEPS = ['day', 'month', 'year'] as const;
export type Step = (typeof STEPS)[number];

/** The step that fits a chart whose first and last days are so many apart. */
export function stepFor(days: number): Step {
  return days <= 90 ? 'day' : days <= 15 * 365 ? 'month' : 'year';
}

/** The first day of the period that has this one. */
export function periodOf(day: Day, step: Step): Day {
  return step === 'day' ? day : step === 'month' ? `${day.slice(0, 7)}-01` : `${day.slice(0, 4)}-01-01`;
}
