import { chown, mkdtemp, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { SettingsError } from '../../config/settings-error.js';
import { type ClusterProgram, handOver, runInCluster } from './cluster-programs.js';
import type { Installation } from './installations.js';

const SERVER_SETTINGS = {
  // No port is opened. The socket's folder admits only its owner.
  listen_addresses: '',
  unix_socket_permissions: '0700',
  // Lesser messages may quote users' values.
  log_min_messages: 'fatal',
  shared_buffers: '256MB',
  max_wal_size: '4GB',
};

/** Runs the server until standard input closes, as it does however the service ends, even by SIGKILL. */
const TETHER = `
  exec 4<&0
  "$@" & server=$!
  { read -r _ <&4; kill -INT $server; } 2>&- &
  watcher=$!
  wait $server
  status=$?
  # Left behind, it would signal whichever process had the server's id by then.
  kill $watcher 2>&-
  exit $status`;

/** The server of a service that has just crashed may still be writing its last checkpoint. */
const STILL_STOPPING = /lock file "postmaster.pid" already exists|shared memory block .* still in use/;
const STOPPING_MILLIS = 30_000;

function cannotStart(reason: string | null): SettingsError {
  return new SettingsError(`The embedded PostgreSQL did not start. Mend this, or set DATABASE_URL.\n${reason ?? ''}`);
}

/** Makes a cluster in an empty folder. */
export async function initCluster({ bin }: Installation, folder: string): Promise<void> {
  await handOver(folder);
  const args = ['--username=postgres', '--auth-local=trust', '--auth-host=reject', '--encoding=UTF8', '--locale=C'];
  const failure = await runInCluster(folder, join(bin, 'initdb'), args).failure;
  if (failure !== null) throw cannotStart(failure);
}

/** A PostgreSQL server that is started again if it dies, and lives no longer than this process. */
export class PrivateCluster {
  private server: ClusterProgram | undefined;
  private stopped = false;

  private constructor(
    private readonly folder: string,
    private readonly command: string[],
    /** Not the cluster's own folder, since the path of a socket may have only some 100 bytes. */
    readonly socketFolder: string,
    private readonly port: number,
  ) {}

  /** `settings` are PostgreSQL's own. */
  static async start({ bin }: Installation, folder: string, settings: { port?: number } = {}): Promise<PrivateCluster> {
    const socketFolder = await mkdtemp('/tmp/dimkeeper-socket-');
    const all = Object.entries({ ...SERVER_SETTINGS, unix_socket_directories: socketFolder, ...settings });
    const command = [join(bin, 'postgres'), ...all.map(([name, value]) => `--${name}=${value}`)];
    const cluster = new PrivateCluster(folder, command, socketFolder, settings.port ?? 5432);
    try {
      const { uid, gid } = await stat(folder);
      await chown(socketFolder, uid, gid);
      await cluster.launch();
      return cluster;
    } catch (error) {
      await cluster.stop();
      throw error;
    }
  }

  get url(): string {
    return `postgres://postgres@localhost:${this.port}/postgres?host=${this.socketFolder}&sslmode=disable`;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.server?.process.stdin!.end();
    await this.server?.failure;
    await rm(this.socketFolder, { recursive: true, force: true });
  }

  private async launch(): Promise<void> {
    const deadline = Date.now() + STOPPING_MILLIS;
    while (!this.stopped) {
      const server = (this.server = runInCluster(this.folder, '/bin/sh', ['-c', TETHER, 'sh', ...this.command]));
      if (await this.answers(server)) return void server.failure.then(() => this.relaunch());
      const failure = await server.failure;
      if (!STILL_STOPPING.test(failure ?? '') || Date.now() > deadline) throw cannotStart(failure);
      await sleep(200);
    }
  }

  private relaunch(): void {
    this.launch().catch(() => setTimeout(() => this.relaunch(), 1000).unref());
  }

  /** Waits for as long as recovery takes. False if the server ends first. */
  private async answers({ process }: ClusterProgram): Promise<boolean> {
    while (process.exitCode === null && process.signalCode === null) {
      const client = new pg.Client(this.url).on('error', () => undefined);
      try {
        await client.connect();
        await client.end();
        return true;
      } catch {
        await sleep(50);
      }
    }
    return false;
  }
}
