import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from './client.js';

export const BIN = fileURLToPath(new URL('../../dist/src/main.js', import.meta.url));

/** The built service as a process of its own. `log` has its lines so far, parsed. */
class SpawnedService extends Client {
  log = [];
  stderr = '';

  async start(env, bin) {
    const { PATH, TMPDIR } = process.env;
    this.process = spawn(process.execPath, [bin, 'serve'], { env: { PATH, TMPDIR, PORT: '0', ...env } });
    this.exited = once(this.process, 'close').then(([code, signal]) => code ?? signal);
    this.process.stderr.on('data', (text) => (this.stderr += text));
    this.url = await new Promise((resolve, reject) => {
      createInterface(this.process.stdout).on('line', (line) => {
        this.log.push(JSON.parse(line));
        if (this.log.at(-1).msg === 'listening') resolve(this.log.at(-1).url);
      });
      this.exited.then((status) => reject(new Error(`The service ended with ${status}: ${this.stderr}`)));
    });
    return this;
  }

  /** Gives the exit code, or the signal that ended it. */
  stop(signal = 'SIGTERM') {
    this.process.kill(signal);
    return this.exited;
  }
}

/** Resolves once it listens. `env` is all its settings, such as the `env` of `createDatabase()`. */
export function spawnService(env, bin = BIN) {
  return new SpawnedService().start(env, bin);
}
