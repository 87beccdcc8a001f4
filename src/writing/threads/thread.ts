// The script of a thread that runs one job at a time, on a connection of its own.
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { KeySources } from '../../keys/key-source.js';
import { DimkeeperError } from '../../model/errors.js';
import { PostgresDatabase } from '../../persistence/connections/postgres-database.js';
import type { ConnectionSettings } from '../../persistence/database.js';
import { Engine } from '../../processing/engine.js';
import { Workspaces, type Reporter } from '../workspace.js';
import { packNumbers } from './exact-numbers.js';
import type { Answer, Assignment, ReadJob, WriteJob } from './job.js';

const REPORT_MILLIS = 200;

// Lookups go first. Only Linux has a priority for each thread: elsewhere this would lower the whole process.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 10, constants.priority.PRIORITY_LOW));

const database = new PostgresDatabase(workerData as ConnectionSettings);
const workspaces = new Workspaces(database, new Engine(), new KeySources());
const post = (answer: Answer) => parentPort!.postMessage(answer);

async function work({ url, input, hold }: Assignment): Promise<void> {
  const { job } = (await import(url)) as { job: WriteJob<unknown, unknown> & ReadJob<unknown, unknown> };
  let last = { phase: '', at: 0 };
  const report: Reporter = (progress) => {
    if (progress.phase === last.phase && Date.now() - last.at < REPORT_MILLIS) return;
    last = { phase: progress.phase, at: Date.now() };
    post({ progress });
  };
  try {
    const running = hold
      ? workspaces.hold(hold, report, (...held) => job.write(input, ...held))
      : job.read(input, database);
    post({ result: packNumbers(await running) });
  } catch (error) {
    // Any other error ends the thread, and reaches its owner that way.
    if (!(error instanceof DimkeeperError)) throw error;
    post({ refusal: { code: error.code, details: error.details } });
  }
}

parentPort!.on('message', (assignment: Assignment) => void work(assignment));
