/** A time in UTC as `2024-03-01T12:00:00.000000Z`. The width is fixed, so text order is time order. */
export type Instant = string;

/** A calendar day as `2024-03-01`. */
export type Day = string;

/** Where a version starts or ends: an `Instant`, or a `Day` under date grain. */
export type Bound = Instant | Day;
