// What is said of values that were read, but perhaps not as their sender meant.
import type { RowWarning } from '../model/row-warnings.js';

export const NULL_LIKE: RowWarning = {
  code: 'null_like',
  message: 'a text column got NULL or \\N, and holds it as text. If it means null, list it in nullValues.',
};

export const LEADING_ZEROS: RowWarning = {
  code: 'leading_zeros',
  message: 'an integer column got leading zeros, and dropped them. If the values are codes, make the column text.',
};

export const TIME_CUT: RowWarning = {
  code: 'time_cut',
  message: 'a time was cut to the microsecond. If the further digits order the rows, send them in source.sequence.',
};

const clockChange = (how: string): RowWarning => ({
  code: `${how}_local_time`,
  message: `a local time is ${how} when the clocks change, and was read as PostgreSQL reads it. Send an offset to be exact.`,
});

export const CLOCK_CHANGES = { repeated: clockChange('repeated'), skipped: clockChange('skipped') };
