// The benchmark: `npm run bench -- --help`. It needs Linux, and PostgreSQL's server, `psql` and `pgbench`.
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { corrections } from './cases/corrections.js';
import { deep, daily, late, small, wide } from './cases/growth.js';
import { formats } from './cases/formats.js';
import { known } from './cases/known.js';
import { lookups } from './cases/lookups.js';
import { merges } from './cases/merges.js';
import { pull } from './cases/pull.js';
import { publish } from './cases/publish.js';
import { repair } from './cases/repair.js';
import { churn, quiet, shapes } from './cases/snapshots.js';
import { sync } from './cases/sync.js';
import { scale, storage, workloads } from './cases/workloads.js';
import { backfill, restamped } from './cases/years.js';
import { median, openServer } from './harness.js';

/** Each case gives figures as `[what, value, { most, under or least }]`. */
const REPEATED = { workloads, lookups, pull };
/** These take many measurements in one go, and give their medians. */
const ONCE = {
  quiet,
  churn,
  shapes,
  restamped,
  backfill,
  storage,
  late,
  repair,
  corrections,
  merges,
  formats,
  sync,
  publish,
  known,
  wide,
  deep,
  daily,
  small,
  scale,
};
const NAMES = [...Object.keys(REPEATED), ...Object.keys(ONCE)];

const program = new Command('npm run bench --')
  .argument('[cases...]', `any of ${NAMES.join(', ')}; or all`, ['workloads'])
  .option('--size <members>', 'a multiple of 10,000', Number, 1_000_000)
  .option(
    '--rounds <count>',
    'of workloads, lookups and quiet; churn, shapes, repair, corrections and merges take at most 3',
    Number,
    5,
  )
  .parse();
const { size, rounds } = program.opts();
const chosen = program.processedArgs[0].includes('all') ? NAMES : program.processedArgs[0];
if (!chosen.every((name) => NAMES.includes(name)) || size % 10_000 !== 0 || !(rounds >= 1))
  program.help({ error: true });

const digits = (value) => (value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toFixed(2));

function print(name, measured, took) {
  console.log(`\n${name} (ran for ${Math.round(took)} s)`);
  measured[0].forEach(([what, , { most, under, least } = {}], i) => {
    const values = measured.map((figures) => figures[i][1]);
    const value = median(values);
    const bound = most ? `at most ${most}` : under ? `under ${under}` : least ? `at least ${least}` : '';
    const verdict = !Number.isFinite(value) || value > most || value >= under || value < least ? 'MISSED' : '';
    if (verdict) process.exitCode = 1;
    const range = values.length > 1 ? `${digits(Math.min(...values))} to ${digits(Math.max(...values))}` : '';
    console.log(
      `  ${what.padEnd(70)}${digits(value).padStart(9)}  ${range.padEnd(20)}${bound.padEnd(14)}${verdict}`.trimEnd(),
    );
  });
}

const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-bench-'));
const server = await openServer();
try {
  console.log(
    `${size.toLocaleString('en-US')} members; ${server.description}; Node ${process.version}; ${availableParallelism()} cores`,
  );
  for (const name of chosen) {
    const measured = [];
    const started = performance.now();
    for (let round = 0; round < (name in REPEATED ? rounds : 1); round++) {
      measured.push(await (REPEATED[name] ?? ONCE[name])({ server, folder, size, round, rounds }));
    }
    print(name, measured, (performance.now() - started) / 1000);
  }
} finally {
  await server.close();
  await rm(folder, { recursive: true });
}
