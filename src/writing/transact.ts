import { Database, type Transaction } from '../persistence/database.js';

class Rehearsed extends Error {}

/** A dry run does all the same work, and then rolls it back. */
export async function transact<Result>(
  database: Database,
  dryRun: boolean,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  if (!dryRun) return database.write(work);
  let result: Result | undefined;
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
  return result as Result;
}
