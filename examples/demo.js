// `npm run demo`: starts the service, loads the customer example, shows its history and keeps serving.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { SettingsError } from '../dist/src/config/settings-error.js';
import { serve } from '../dist/src/serve.js';

const BIN = fileURLToPath(new URL('../dist/src/main.js', import.meta.url));
const FOLDER = fileURLToPath(new URL('customer', import.meta.url));

process.env.DIMKEEPER_LOG_LEVEL ??= 'warn';
const url = await serve().catch((error) => {
  if (!(error instanceof SettingsError)) throw error;
  console.error(error.message);
  process.exit(1);
});

async function show(remark, command) {
  console.log(`\n# ${remark}\n$ dimkeeper ${command}`);
  const options = { cwd: FOLDER, stdio: ['ignore', 'inherit', 'inherit'], env: { ...process.env, DIMKEEPER_URL: url } };
  const [code] = await once(spawn(process.execPath, [BIN, ...command.split(' ')], options), 'exit');
  if (code !== 0) {
    process.exitCode = 1;
    process.kill(process.pid);
    await new Promise(() => undefined);
  }
}

// The keys make a second run load nothing twice.
await show('A dimension.', 'define customer customer.yaml');
await show(
  'Three snapshots: C1 moves and grows, C3 is deleted.',
  'load customer snapshots --mode snapshot --idempotency-key demo',
);
await show(
  'A row that comes months late.',
  'load customer late-2024-02-15.csv --as-of 2024-02-15 --label late --idempotency-key demo-late',
);
await show('The late row is in its place.', 'history customer C1');
await show('The deleted member.', 'history customer C3');
await show('The key for a sale on 1 March.', 'lookup customer C1 --at 2024-03-01 --include city');
console.log(`\nServing on ${url}. See ${url}/dimensions/customer/member?key=C1 and ${url}/docs. Ctrl-C stops it.`);
