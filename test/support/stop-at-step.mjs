// Given to `node --import`, it sends the process `STOP_SIGNAL` just before its change to a file of number `STOP_AT`.
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

let steps = 0;
for (const name of ['writeFile', 'rename', 'rm']) {
  const real = files[name];
  files[name] = (...parts) => {
    if (++steps === Number(process.env.STOP_AT)) {
      process.stderr.write('stopping\n');
      process.kill(process.pid, process.env.STOP_SIGNAL);
    }
    return real(...parts);
  };
}
syncBuiltinESMExports();
