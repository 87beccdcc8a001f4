// The script of a thread that runs one job at a time, on a connection of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { DimkeeperError } from '../../model/errors.js';
import { PostgresDatabase } from '../../persistence/connections/postgres-database.js';
import type { ConnectionSettings } from '../../persistence/database.js';
import type { Answer, Assignment, Job } from './job.js';

const REPORT_MILLIS = 200;

const database = new PostgresDatabase(workerData as ConnectionSettings);
const post = (answer: Answer) => parentPort!.postMessage(answer);

async function work({ url, input }: Assignment): Promise<void> {
  const { job } = (await import(url)) as { job: Job<unknown, unknown> };
  let last = { phase: '', at: 0 };
  try {
    const result = await job.run(database, input, (progress) => {
      if (progress.phase === last.phase && Date.now() - last.at < REPORT_MILLIS) return;
      last = { phase: progress.phase, at: Date.now() };
      post({ progress });
    });
    post({ result });
  } catch (error) {
    // Any other error ends the thread, and reaches its owner that way.
    if (!(error instanceof DimkeeperError)) throw error;
    post({ refusal: { code: error.code, details: error.details } });
  }
}

parentPort!.on('message', (assignment: Assignment) => void work(assignment));
