import type { DimensionState } from '../persistence/catalogue/dimension-rows.js';
import type { Transaction } from '../persistence/database.js';
import { Layout } from '../persistence/table/layout.js';
import { Rules } from '../processing/rules.js';

/** A locked dimension, and the transaction that holds it. */
export interface Workspace {
  transaction: Transaction;
  /** Its counters change as the work goes on. */
  dimension: DimensionState;
  layout: Layout;
  rules: Rules;
  /** Whether it will all be rolled back. */
  dryRun: boolean;
}

export function workspaceOf(transaction: Transaction, dimension: DimensionState, dryRun = false): Workspace {
  return { transaction, dimension, layout: new Layout(dimension), rules: new Rules(dimension.definition), dryRun };
}
