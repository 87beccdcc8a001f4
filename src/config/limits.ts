/** What the service refuses with 413 `limit_exceeded`. It is plain data, so it can be handed to another thread. */
export class Limits {
  /** Bytes in a batch, import or fact file, after unpacking. */
  bodyBytes = 8 * 2 ** 30;
  /** How many times its packed size a gzipped body or a workbook may unpack to, once it is past 32 MiB. */
  unpackRatio = 300;
  /** Bytes in any other body, such as a bulk lookup. */
  jsonBodyBytes = 64 * 2 ** 20;
  /** Rows in a batch, import or fact file. */
  rows = 20_000_000;
  /** Files in a zip or a form. */
  parts = 20_000;
  /** Characters in one field. */
  fieldLength = 4 * 2 ** 20;
  /** Characters in one row of a text file. */
  rowLength = 16 * 2 ** 20;
  /** Fields in a row. */
  columns = 2000;
  jsonDepth = 64;
  lookups = 250_000;
  /** Merges in one call. */
  merges = 250_000;
  /** Merges from a member to the end of its chain. */
  mergeChain = 100;
  /** Bytes in a workbook's parts, after unpacking. */
  workbookBytes = 512 * 2 ** 20;
  /** Bytes in a Parquet row group, after unpacking. */
  rowGroupBytes = 512 * 2 ** 20;
  graphqlDepth = 15;
  graphqlCost = 500_000;
  queuedBatches = 1000;
  /** Requests that wait for one dimension's turn, or for a thread. It gives 503, since a retry may work. */
  waitingWrites = 1000;
  /** How long a request waits for a batch in the queue. */
  waitSeconds = 3600;
  /** How long a change of definition, or a deletion, waits for the table's other users. It then gives 503. */
  lockSeconds = 15;
  /** How long a table that is being read may give no row. It then gives 502. */
  sourceSeconds = 900;
}
