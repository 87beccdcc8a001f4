// The script of a thread that applies one batch, on a connection of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { DimkeeperError } from '../../domain/errors.js';
import { PostgresDatabase } from '../../persistence/postgres-database.js';
import { runLoad } from '../run-load.js';
import type { ThreadMessage, ThreadTask } from './messages.js';

const REPORT_MILLIS = 200;

const { connection, request, limits } = workerData as ThreadTask;
const database = new PostgresDatabase(connection);
const post = (message: ThreadMessage) => parentPort!.postMessage(message);
let last = { phase: '', at: 0 };

try {
  const result = await runLoad(database, request, limits, (progress) => {
    if (progress.phase === last.phase && Date.now() - last.at < REPORT_MILLIS) return;
    last = { phase: progress.phase, at: Date.now() };
    post({ progress });
  });
  post({ result });
} catch (error) {
  if (!(error instanceof DimkeeperError)) throw error;
  post({ refusal: { code: error.code, details: error.details } });
} finally {
  await database.close();
}
