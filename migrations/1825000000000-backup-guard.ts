import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Only its name matters: see `failOlderBackups`. It is unlogged so that no publication has it. */
export class BackupGuard1825000000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE UNLOGGED TABLE dimkeeper.backup_guard_0 ()');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('The guard has been renamed since. Restore a backup to go back.'));
  }
}
