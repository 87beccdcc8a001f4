import type { Database, Transaction } from '../persistence/database.js';

class Rehearsed extends Error {}

/** `Database.write`, but a dry run does all the same work and then rolls it back. */
export async function writeOrRehearse<T>(
  database: Database,
  dryRun: boolean | undefined,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  if (!dryRun) return database.write(work);
  let result: T | undefined;
  try {
    await database.write(async (transaction) => {
      result = await work(transaction);
      // A commit would check these, and a dry run must fail where the real thing would.
      await transaction.query('SET CONSTRAINTS ALL IMMEDIATE');
      throw new Rehearsed();
    });
  } catch (error) {
    if (!(error instanceof Rehearsed)) throw error;
  }
  return result as T;
}
