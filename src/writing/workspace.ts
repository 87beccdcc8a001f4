import { Injectable } from '@nestjs/common';
import { registerOnTrial } from '../definition/registration.js';
import { type KeySource, KeySources } from '../keys/key-source.js';
import type { Progress } from '../model/batch.js';
import type { Definition } from '../model/definition.js';
import type { BatchId } from '../model/log.js';
import { type DimensionState, lockDimension } from '../persistence/catalogue/dimension-rows.js';
import { Database, type Transaction } from '../persistence/database.js';
import { stampSql } from '../persistence/feeds/edits.js';
import { runAll } from '../persistence/sql/session.js';
import { Layout } from '../persistence/table/layout.js';
import { Engine } from '../processing/engine.js';
import type { Rules } from '../processing/rules.js';
import { transact } from './transact.js';

/** Hears how a write gets on. It may throw, which cancels the write. */
export type Reporter = (progress: Progress) => void;

/** A locked dimension, and the transaction that holds it. */
export interface Workspace {
  transaction: Transaction;
  /** Its counters change as the work goes on. */
  dimension: DimensionState;
  layout: Layout;
  rules: Rules;
  /** Whether it will all be rolled back. */
  dryRun: boolean;
  report: Reporter;
  /** New keys, from where the counters stand. */
  openKeys: () => KeySource;
  /** Has an edit that is no batch become known only at the end of the transaction, however long that goes on. */
  stampAtCommit: (feed: BatchId) => void;
  /** The workspace for the dimension's next definition. */
  redefined: (definition: Definition) => Workspace;
}

/** It is given its dimensions in the order of their names. */
export type Work<Result> = (first: Workspace, ...others: Workspace[]) => Promise<Result>;

/** What a write holds. It is plain data, so it can be handed to another thread. */
export interface Hold {
  /** Sorted, so that no two writes deadlock. */
  names: readonly string[];
  dryRun: boolean;
  /** The definition of a dimension that exists only within this dry run. */
  onTrial?: Definition | undefined;
}

/** Opens a write's transaction and locks its dimensions. Every thread has one. */
@Injectable()
export class Workspaces {
  constructor(
    private readonly database: Database,
    private readonly engine: Engine,
    private readonly keys: KeySources,
  ) {}

  hold<Result>({ names, dryRun, onTrial }: Hold, report: Reporter, work: Work<Result>): Promise<Result> {
    return transact(this.database, dryRun, async (transaction) => {
      const held: Workspace[] = [];
      const stamps = new Map<string, string>();
      for (const name of names) {
        const dimension = await (onTrial
          ? registerOnTrial(transaction, name, onTrial)
          : lockDimension(transaction, name));
        const stampAtCommit = (feed: BatchId) => stamps.set(name, stamps.get(name) ?? stampSql(dimension, feed));
        held.push(this.open({ transaction, dryRun, report, stampAtCommit }, dimension));
      }
      const result = await work(held[0]!, ...held.slice(1));
      await runAll(transaction, [...stamps.values()]);
      return result;
    });
  }

  private open(
    shared: Pick<Workspace, 'transaction' | 'dryRun' | 'report' | 'stampAtCommit'>,
    dimension: DimensionState,
  ): Workspace {
    const { transaction, dryRun } = shared;
    const layout = new Layout(dimension);
    return {
      ...shared,
      dimension,
      layout,
      rules: this.engine.rulesFor(dimension.definition),
      openKeys: () => this.keys.open(transaction, layout, dimension, dryRun),
      redefined: (definition) => this.open(shared, { ...dimension, definition, revision: dimension.revision + 1 }),
    };
  }
}
